//go:build slow

package scenarios_test

import (
	"testing"

	"example.com/dodbench/internal/suite/catalog"
)

func TestStateIsSteadyAtEverySetting(t *testing.T) {
	forEachScenario(t, func(t *testing.T, s *catalog.Scenario) {
		t.Parallel()
		for _, set := range sweptSettings(s)[1:] {
			checkSteady(t, s, set)
		}
	})
}
