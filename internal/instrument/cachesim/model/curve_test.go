package model

import (
	"math/rand/v2"
	"testing"
)

func TestCurveEqualsSeparateCaches(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var events []Event
	for range 20000 {
		a := access{random.Uint32N(1 << (10 + random.IntN(11))), []uint32{0, 1, 8, 200}[random.IntN(4)]}
		events = append(events, a.events()...)
	}
	older, newer := traceOf(events...).Cut(5001)
	curve := NewCurve(64)
	curve.run(older, false)
	curve.run(newer, true)
	for _, p := range curve.Points()[:10] {
		level := Level{p.Size, CurveWays}
		m := New(Geometry{64, level, level, level}, 1)
		m.Warm(older)
		m.Count(newer)
		if want := m.Settle().L1; p.Misses != want {
			t.Errorf("got %+v, want %d misses", p, want)
		}
	}
}
