package suite

import (
	"reflect"
	"testing"
)

func TestCaseNames(t *testing.T) {
	c := Case{Scenario: "health", Form: "dod-map", Point: Point{N: 1048576, Set: []Setting{{"hurt", 0.1}, {"seed", 7}}}}
	const name = "BenchmarkHealth/form=dod-map/n=1048576/hurt=0.1/seed=7"
	if got := c.Name(); got != name {
		t.Errorf("Name() = %s, want %s", got, name)
	}
	if got, err := ParseCase(name); err != nil || !reflect.DeepEqual(got, c) {
		t.Errorf("ParseCase(%s) = %+v, %v", name, got, err)
	}
	for _, bad := range []string{
		"", "Benchmark/form=a/n=1", "Health/form=a/n=1", "BenchmarkHealth/a/n=1",
		"BenchmarkHealth/form=a/n=x", "BenchmarkHealth/form=a/n=1/hurt", "BenchmarkHealth/form=a/n=1/hurt=x",
	} {
		if _, err := ParseCase(bad); err == nil {
			t.Errorf("ParseCase accepted %q", bad)
		}
	}
}
