package stats

import (
	"math"
	"reflect"
	"testing"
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
