package stats

import (
	"math"
	"testing"
)

func TestLeveledTimesAreInTheirPairedRatio(t *testing.T) {
	a, b := []float64{10, 14, 9, 30, 22, 19, 25}, []float64{12, 13, 15, 31, 20, 28, 24}
	got := Leveled([][]float64{a, {3, 5, 4, 8}, b})
	if ratio, want := got[0].Median/got[2].Median, PairedRatio(a, b).Value; math.Abs(ratio-want) > 1e-12 {
		t.Errorf("the times are in the ratio %v, and the rounds in %v", ratio, want)
	}
}

func TestLeveledTimeOfOneSeries(t *testing.T) {
	// The logarithms to base 2 have a standard error of √(5/12), and t is 3.182 at 3 degrees of freedom.
	got := Leveled([][]float64{{1, 2, 4, 8}})[0]
	reach := 3.182 * math.Sqrt(5.0/12)
	if math.Abs(got.Median-math.Sqrt(8)) > 1e-12 || math.Abs(math.Log2(got.Hi/got.Median)-reach) > 1e-3 || !got.HasInterval {
		t.Errorf("got %+v", got)
	}
	if got := Leveled([][]float64{{1, 4}})[0]; got.HasInterval || got.Lo != got.Median || got.Hi != got.Median {
		t.Errorf("two values gave %+v", got)
	}
}
