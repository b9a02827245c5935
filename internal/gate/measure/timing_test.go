package measure

import (
	"testing"

	"example.com/dodbench/internal/gate"
	"example.com/dodbench/internal/results"
	"example.com/dodbench/internal/results/stats"
)

func TestScreening(t *testing.T) {
	machine := []float64{60, 150, 100, 80, 130, 70, 170, 105} // which both sides meet
	for name, c := range map[string]struct {
		factor, noise    float64
		better           results.Direction
		suspect, unclear bool
	}{
		"the same":                 {1, 0.01, results.Lower, false, false},
		"within the threshold":     {1.03, 0.01, results.Lower, false, false},
		"just within, and narrow":  {1.045, 0.01, results.Lower, false, false},
		"slower":                   {1.08, 0.01, results.Lower, true, false},
		"a higher rate":            {1.25, 0.01, results.Higher, false, false},
		"a lower rate":             {0.8, 0.01, results.Higher, true, false},
		"noise that could hide it": {1.02, 0.2, results.Lower, false, true},
		"noise and much faster":    {0.3, 0.2, results.Lower, false, false},
	} {
		var changed []float64
		for i, v := range machine {
			changed = append(changed, v*c.factor*(1+c.noise*float64(i%2*2-1)))
		}
		row := &gate.Row{Comparison: stats.Comparison{Old: stats.Summarize(machine), New: stats.Summarize(changed), Better: c.better}.InRounds()}
		row.Threshold, row.P = 0.05, row.Test()
		if isSuspect(row) != c.suspect || isUnclear(row) != c.unclear {
			t.Errorf("%s: suspect %v, unclear %v", name, isSuspect(row), isUnclear(row))
		}
	}
}
