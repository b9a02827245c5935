package stats

import (
	"math"
	"math/rand/v2"
	"testing"
)

func TestTimes(t *testing.T) {
	base := []float64{100, 200, 400, 100, 300}
	for name, test := range map[string]struct {
		ratios      []float64
		verdict     string
		hasInterval bool
	}{
		"half":                      {[]float64{0.5, 0.51, 0.49, 0.5, 0.5}, "faster", true},
		"twice, and left early":     {[]float64{2, 2.1, 1.9, 2}, "slower", true},
		"the same":                  {[]float64{1, 1, 1, 1, 1}, "equal", true},
		"surely 2% slower":          {[]float64{1.02, 1.021, 1.019, 1.02}, "equal", true},
		"4% slower, and perhaps 6%": {[]float64{1.03, 1.05, 1.03, 1.05}, "slower", true},
		"the same on average":       {[]float64{0.8, 1.25, 0.8, 1.25}, "unresolved", true},
		"two rounds":                {[]float64{0.1, 0.1}, "unresolved", false},
		"no rounds":                 {nil, "unresolved", false},
		"a negative time":           {[]float64{1, 1, -1, 1}, "unresolved", false},
	} {
		var times []float64
		for round, ratio := range test.ratios {
			times = append(times, ratio*base[round])
		}
		got := Times(Summarize(times), Summarize(base))
		if got.Verdict.OfTime() != test.verdict || got.HasInterval() != test.hasInterval {
			t.Errorf("%s: got %+v, want %s", name, got, test.verdict)
		}
	}
}

func TestUnpairedTimes(t *testing.T) {
	exp := func(logs ...float64) Sample {
		for i := range logs {
			logs[i] = math.Exp(logs[i])
		}
		return Summarize(logs)
	}
	// The means' variances are 1/3 and 1/2, which gives 5.9 degrees of freedom. At 5, t is 2.5706.
	g := UnpairedTimes(exp(1, 2, 3), exp(3, 4, 5, 6, 7))
	if reach := 2.5706 * math.Sqrt(5.0/6); math.Abs(math.Log(g.High)-(reach-3)) > 1e-3 || g.Verdict != Faster {
		t.Errorf("got %+v", g)
	}
	if g := UnpairedTimes(exp(1, 1, 1), exp(1, 1, 1, 1)); g.Verdict != Equal {
		t.Errorf("constant times gave %+v", g)
	}
	if g := UnpairedTimes(exp(1, 1), exp(5, 5, 5)); g.Verdict != Unresolved || g.HasInterval() {
		t.Errorf("two samples gave %+v", g)
	}
}

func TestUnpairedIntervalsHoldTheRatio(t *testing.T) {
	const trials, truth = 2000, 1.2
	rng := rand.New(rand.NewPCG(1, 1))
	draw := func(n int, center, noise float64) Sample {
		values := make([]float64, n)
		for i := range values {
			values[i] = center * math.Exp(noise*rng.NormFloat64())
		}
		return Sample{Values: values}
	}
	held := 0
	for range trials {
		if g := UnpairedTimes(draw(5, truth, 0.2), draw(20, 1, 0.05)); g.Low <= truth && truth <= g.High {
			held++
		}
	}
	if share := float64(held) / trials; math.Abs(share-Confidence) > 0.015 {
		t.Errorf("%.1f%% of the intervals hold it", 100*share)
	}
}
