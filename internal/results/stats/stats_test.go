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

func TestTimes(t *testing.T) {
	base := []float64{10, 11, 12, 13, 14, 15}
	for name, test := range map[string]struct {
		values []float64
		want   Gain
	}{
		// Two of the 924 ways to split twelve values into sixes are this extreme.
		"all lower":   {[]float64{5, 5.5, 6, 6.5, 7, 7.5}, Gain{Faster, 2, 2.0 / 924}},
		"all higher":  {[]float64{20, 22, 24, 26, 28, 30}, Gain{Slower, 0.5, 2.0 / 924}},
		"the same":    {base, Gain{NoDifference, 1, 1}},
		"fewer":       {[]float64{4, 4.5, 5.5, 6}, Gain{Faster, 2.5, 2.0 / 70}},
		"far too few": {[]float64{1, 1.25, 2}, Gain{TooFewSamples, 10, 1}},
	} {
		got := Times(Summarize(test.values), Summarize(base))
		if got.Verdict != test.want.Verdict || got.Speedup != test.want.Speedup || math.Abs(got.P-test.want.P) > 1e-9 {
			t.Errorf("%s: got %+v, want %+v", name, got, test.want)
		}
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
		"the same":     {low, low, results.Unit{Better: results.Lower}, "no difference", 1, 0},
		"three a side": {low[:3], high[:3], results.Unit{Better: results.Lower}, "too few samples", 0.1, 2},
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
