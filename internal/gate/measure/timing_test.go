package measure

import (
	"testing"

	"example.com/dodbench/internal/gate"
	"example.com/dodbench/internal/results"
	"example.com/dodbench/internal/results/stats"
)

func TestScreening(t *testing.T) {
	quiet, noisy := []float64{99, 100, 101, 102, 98, 100, 103, 97}, []float64{60, 150, 100, 80, 130, 70, 170, 105}
	for name, c := range map[string]struct {
		old              []float64
		factor           float64
		better           results.Direction
		suspect, unclear bool
	}{
		"the same":                 {quiet, 1, results.Lower, false, false},
		"within the threshold":     {quiet, 1.04, results.Lower, false, false},
		"slower":                   {quiet, 1.08, results.Lower, true, false},
		"a higher rate":            {quiet, 1.25, results.Higher, false, false},
		"a lower rate":             {quiet, 0.8, results.Higher, true, false},
		"noise that could hide it": {noisy, 1.02, results.Lower, false, true},
		"noise and much faster":    {noisy, 0.3, results.Lower, false, false},
	} {
		var changed []float64
		for _, v := range c.old {
			changed = append(changed, v*c.factor)
		}
		row := &gate.Row{P: stats.UTest(c.old, changed)}
		row.Old, row.New, row.Better = stats.Summarize(c.old), stats.Summarize(changed), c.better
		row.Threshold = 0.05
		if isSuspect(row) != c.suspect || isUnclear(row) != c.unclear {
			t.Errorf("%s: suspect %v, unclear %v", name, isSuspect(row), isUnclear(row))
		}
	}
}
