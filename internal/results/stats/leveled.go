package stats

import (
	"math"
	"slices"

	moremath "github.com/aclements/go-moremath/stats"
)

// Leveled summarizes series of positive times whose values at one index are from
// one round. None may be empty. Its results can be set beside each other, although
// some series left early and the machine's speed changed afterwards.
//
// Each round has a level that is common to all series, which is divided out. A
// sample's Median is the geometric mean of what remains, at the median level of the
// rounds that all took part in. So the medians of two series of one length are in
// their [PairedRatio]. Of other series they also draw on the ratios to the rest.
//
// Values are as they were measured, and the interval is Student's on their
// logarithms: a time, unlike a ratio, is only as certain as the machine is steady.
func Leveled(series [][]float64) []Sample {
	if len(series) == 0 {
		return nil
	}
	logs, shared := make([][]float64, len(series)), len(series[0])
	for i, values := range series {
		logs[i], shared = logarithms(values), min(shared, len(values))
	}
	own, levels := separate(logs)
	usual := Summarize(levels[:shared]).Median
	samples := make([]Sample, len(series))
	for i, values := range series {
		center, factor := math.Exp(own[i]+usual), 1.0
		bounded := len(values) >= FewestRounds
		if bounded {
			standardError := moremath.StdDev(logs[i]) / math.Sqrt(float64(len(values)))
			factor = math.Exp(criticalT(len(values)-1, Confidence) * standardError)
		}
		samples[i] = Sample{values, center, center / factor, center * factor, bounded}
	}
	return samples
}

// separate fits logs[i][round] = own[i] + levels[round] by least squares. A series
// that has left never returns, so one pass over the rounds solves that exactly.
func separate(logs [][]float64) (own, levels []float64) {
	own = make([]float64, len(logs))
	longest := slices.MaxFunc(logs, func(a, b []float64) int { return len(a) - len(b) })
	for round := range longest {
		var surprises []float64
		for i, series := range logs {
			if round < len(series) {
				surprises = append(surprises, series[round]-own[i])
			}
		}
		level := moremath.Mean(surprises)
		levels = append(levels, level)
		for i, series := range logs {
			if round < len(series) {
				own[i] += (series[round] - level - own[i]) / float64(round+1) // a running mean
			}
		}
	}
	return own, levels
}
