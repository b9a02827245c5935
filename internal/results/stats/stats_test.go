package stats

import (
	"math"
	"reflect"
	"testing"

	"example.com/dodbench/internal/results"
)

func TestSummarize(t *testing.T) {
	values := []float64{6, 1, 5, 2, 4, 3}
	if got, want := Summarize(values), (Sample{[]float64{6, 1, 5, 2, 4, 3}, 3.5, 1, 6, true}); !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
	if got, want := Summarize(values[:5]), (Sample{values[:5], 4, 4, 4, false}); !reflect.DeepEqual(got, want) {
		t.Errorf("with too few values for an interval: got %+v, want %+v", got, want)
	}
}

func TestJudge(t *testing.T) {
	low, high := []float64{1, 2, 3, 4}, []float64{5, 6, 7, 8}
	for name, test := range map[string]struct {
		before, after []float64
		unit          results.Unit
		verdict       string
		p, change     float64
	}{
		"a cost rose":  {low, high, results.Unit{Better: results.Lower}, "worse", 2.0 / 70, 1.6},
		"a rate rose":  {low, high, results.Unit{Better: results.Higher}, "better", 2.0 / 70, 1.6},
		"no direction": {low, high, results.Unit{}, "changed", 2.0 / 70, 1.6},
		"the same":     {low, low, results.Unit{Better: results.Lower}, "unresolved", 1, 0},
		"three a side": {low[:3], high[:3], results.Unit{Better: results.Lower}, "unresolved", 0.1, 2},
		"exact":        {[]float64{-4}, []float64{-5}, results.Unit{Better: results.Lower, Exact: true}, "better", 0, -0.25},
	} {
		entry := func(values []float64) *results.Entry {
			return &results.Entry{Metrics: []results.Metric{{Unit: "x", Values: values}}}
		}
		c := Compare(results.Match{Old: entry(test.before), New: entry(test.after)}, "x", test.unit)
		verdict, p := c.Judge()
		if verdict.String() != test.verdict || math.Abs(p-test.p) > 1e-9 || c.Change() != test.change {
			t.Errorf("%s: got %v at p=%v, and a change of %v", name, verdict, p, c.Change())
		}
	}
}
