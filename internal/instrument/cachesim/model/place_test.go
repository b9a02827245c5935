package model

import "testing"

// secondPass returns the counts of reading some bytes again, in a placement.
func secondPass(seed uint64, bytes uint32) Counts {
	m := New(Geometry{Line: 64, L1: Level{32 << 10, 8}, L2: Level{512 << 10, 8}, LL: Level{8 << 20, 16}}, 1)
	m.Place(seed)
	pass := traceOf(access{1 << 20, bytes}.events()...)
	m.Warm(pass)
	m.Count(pass)
	return m.Settle()
}

func TestPlacementsMoveOnlyWhatBarelyFits(t *testing.T) {
	l1, l2 := map[uint64]bool{}, map[uint64]bool{}
	for seed := uint64(1); seed <= 8; seed++ {
		if small, large := secondPass(seed, 28<<10), secondPass(seed, 4<<20); small.L1 != 0 || large.L2 != 4<<20/64 {
			t.Errorf("seed %d: %d misses of L1 in 28 KiB, and %d of L2 in 4 MiB", seed, small.L1, large.L2)
		}
		l1[secondPass(seed, 32<<10).L1], l2[secondPass(seed, 512<<10).L2] = true, true
	}
	if len(l1) < 4 || len(l2) < 4 {
		t.Errorf("data of a level's size has only the misses %v and %v", l1, l2)
	}
}

func TestShiftMovesOnlyAccessesBelowTheLimit(t *testing.T) {
	trace := traceOf(NewEvent(8, 1, 40), NewEvent(Length, 2, 40), NewEvent(Range, 3, 40), NewEvent(8, 4, 100))
	trace.Shift(100, 16)
	for i, want := range []uint32{56, 40, 56, 100} {
		if e := trace.At(i); e.Value() != want || e.Site() != uint32(i+1) {
			t.Errorf("event %d has the value %d at site %d, want %d", i, e.Value(), e.Site(), want)
		}
	}
}
