package stats

import (
	"math"
	"math/rand/v2"
	"testing"
)

func TestPairingCancelsTheMachine(t *testing.T) {
	base, times := []float64{100, 300, 50, 200}, []float64{110, 333, 54.5, 220, 9999}
	r := PairedRatio(times, base)
	// The logarithms have a standard error of 0.003711, and t is 4.177 at 3 degrees of freedom.
	if r.Rounds != 4 || math.Abs(r.Value-1.1) > 1e-4 || math.Abs(r.High/r.Value-1.01562) > 1e-4 || !r.Settled() {
		t.Errorf("got %+v", r)
	}
	if r := PairedRatio(times[:2], base); r.Settled() || r.Low != 0 || r.P() != 1 {
		t.Errorf("two rounds gave %+v", r)
	}
}

// It stops as the timer does: when the ratio is settled, or at a limit.
func TestStoppingKeepsIntervalsValid(t *testing.T) {
	const trials, fewest, most = 2000, 4, 32
	rng := rand.New(rand.NewPCG(1, 1))
	for _, noise := range []float64{0.01, 0.03, 0.06, 0.2} {
		for _, truth := range []float64{1, 1.03, 1.06, 1.15, 2} {
			held, called := 0, 0
			for range trials {
				var times, base []float64
				var r Ratio
				for len(times) < fewest || len(times) < most && !r.Settled() && !r.Hopeless(most) {
					times, base = append(times, truth*math.Exp(noise*rng.NormFloat64())), append(base, 1)
					r = PairedRatio(times, base)
				}
				if r.Low <= truth && truth <= r.High {
					held++
				}
				if !r.Within(Margin) && (r.Low > 1 || r.High < 1) {
					called++
				}
			}
			const chance = 0.01 // two standard errors of a share near 95%
			if share := float64(held) / trials; share < Confidence-chance {
				t.Errorf("noise %v, ratio %v: %.1f%% of the intervals hold it", noise, truth, 100*share)
			}
			if truth == 1 && noise < 0.1 && called >= trials/100 {
				t.Errorf("noise %v: equal times were called different %d times in %d", noise, called, trials)
			}
		}
	}
}
