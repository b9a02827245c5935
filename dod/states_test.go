package dod

import "testing"

// Two matches would move a sentry twice.
func TestNoFactsMatchTwoRules(t *testing.T) {
	for state, rules := range sentryRules {
		for facts := range isWeak << 1 {
			matches := 0
			for _, rule := range rules {
				matches += rule.apply(make([]sentryMove, 1), make([]sentryRow, 1), []sentryFacts{facts}, make([]uint32, 1))
			}
			if matches > 1 {
				t.Errorf("state %d: %d rules match the facts %03b", state, matches, facts)
			}
		}
	}
}
