package simd

import (
	"math/rand/v2"
	"testing"
)

// randomLookout has many round numbers, so that points tie, coincide and lie at just
// the limits. A few are so far away that the factors of a push overflow.
func randomLookout(rng *rand.Rand, size int) *Lookout {
	return &Lookout{
		X: floats(rng, size, -1, 1, -0.5, 0, 0.5, 1, 5e6), Y: floats(rng, size, -0.1, 0.1, 0),
		ID:      filled(rng, size, func() uint32 { return rng.Uint32N(1 << 31) }),
		Team:    filled(rng, size, func() uint32 { return rng.Uint32N(3) }),
		SightSq: 1, SpaceSq: 0.25, Unit: 1024,
	}
}

func TestSurveyEqualsPlainGo(t *testing.T) {
	forEveryRange(t, func(rng *rand.Rand, size, lo, hi int) {
		l, first := randomLookout(rng, size), rng.IntN(size-Watchers+1)
		if rng.IntN(2) == 0 {
			for row := range l.X {
				l.X[row], l.Y[row] = float32(rng.IntN(5))/2, float32(rng.IntN(3))/2
			}
		}
		cut := uint32(lo + rng.IntN(hi-lo+1))
		runs := [3]Run{{uint32(lo), cut}, {cut, uint32(hi)}, {uint32(hi), uint32(lo)}}
		rng.Shuffle(len(runs), func(i, j int) { runs[i], runs[j] = runs[j], runs[i] })
		var got, want Sightings
		l.Survey(first, &runs, &got)
		l.surveyGo(first, &runs, &want)
		sameBits(t, "WayX", got.WayX[:], want.WayX[:])
		sameBits(t, "WayY", got.WayY[:], want.WayY[:])
		if got != want {
			t.Errorf(" got %v\nwant %v", got, want)
		}
	})
}

func TestSurveyRefusesMissingRows(t *testing.T) {
	l := randomLookout(rand.New(rand.NewPCG(1, 2)), 16)
	l.Team = l.Team[:15]
	for name, call := range map[string]func(){
		"a negative row":         func() { l.Survey(-1, &[3]Run{}, new(Sightings)) },
		"a watcher with no team": func() { l.Survey(8, &[3]Run{}, new(Sightings)) },
		"a run past the end":     func() { l.Survey(0, &[3]Run{1: {0, 17}}, new(Sightings)) },
	} {
		if !panics(call) {
			t.Errorf("Survey accepted %s", name)
		}
	}
}
