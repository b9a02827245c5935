package simd

import (
	"math/rand/v2"
	"slices"
	"testing"
)

// Each kernel, and its plain Go, must equal a rule for one row.
func TestMaskedKernels(t *testing.T) {
	type kernel func(column, goals []uint8, arg uint8, rows, result []uint64)
	tests := map[string]struct {
		rule          func(value, goal, arg int) (after int, flagged bool)
		public, plain kernel
	}{
		"Below": {
			func(value, _, limit int) (int, bool) { return value, value < limit },
			func(c, _ []uint8, arg uint8, rows, result []uint64) { Below(c, arg, rows, result) },
			func(c, _ []uint8, arg uint8, rows, result []uint64) { belowGo(c, arg, rows, result) },
		},
		"BelowEach": {
			func(value, limit, _ int) (int, bool) { return value, value < limit },
			func(c, limits []uint8, _ uint8, rows, result []uint64) { BelowEach(c, limits, rows, result) },
			func(c, limits []uint8, _ uint8, rows, result []uint64) { belowEachGo(c, limits, rows, result) },
		},
		"Fill": {
			func(_, _, value int) (int, bool) { return value, false },
			func(c, _ []uint8, arg uint8, rows, result []uint64) { Fill(c, arg, rows); clear(result) },
			func(c, _ []uint8, arg uint8, rows, result []uint64) { fillGo(c, arg, rows); clear(result) },
		},
		"Drain": {
			func(value, _, amount int) (int, bool) { return value - min(value, amount), false },
			func(c, _ []uint8, arg uint8, rows, result []uint64) { Drain(c, arg, rows); clear(result) },
			func(c, _ []uint8, arg uint8, rows, result []uint64) { drainGo(c, arg, rows); clear(result) },
		},
		"Approach": {
			func(value, goal, step int) (int, bool) {
				value += max(-step, min(step, goal-value))
				return value, value == goal
			},
			Approach, approachGo,
		},
	}
	for name, test := range tests {
		for arg := range 256 {
			r := rand.New(rand.NewPCG(uint64(arg), 1))
			rows, offset := make([]uint64, arg%5), arg%33
			column, goals := randomBytes(r, offset+64*len(rows)+32)[offset:], randomBytes(r, 64*len(rows))
			want, wantResult := slices.Clone(column), make([]uint64, len(rows))
			for i := range goals {
				if r.IntN(3) == 0 {
					continue
				}
				after, flagged := test.rule(int(column[i]), int(goals[i]), arg)
				rows[i/64] |= 1 << (i % 64)
				if want[i] = uint8(after); flagged {
					wantResult[i/64] |= 1 << (i % 64)
				}
			}
			for i, run := range []kernel{test.public, test.plain} {
				got, result := append(make([]uint8, offset), column...)[offset:], slices.Repeat([]uint64{0xbad}, len(rows))
				if run(got, goals, uint8(arg), rows, result); !slices.Equal(got, want) || !slices.Equal(result, wantResult) {
					t.Fatalf("%s (%d) with %d: got %v %x, want %v %x", name, i, arg, got, result, want, wantResult)
				}
			}
		}
	}
}

func randomBytes(r *rand.Rand, n int) []uint8 {
	values := make([]uint8, n)
	for i := range values {
		values[i] = uint8(r.Uint32())
	}
	return values
}

func TestMaskedKernelsRefuseShortSlices(t *testing.T) {
	full, short, rows := make([]uint8, 64), make([]uint8, 63, 64), make([]uint64, 1)
	for i, call := range []func(){
		func() { Below(short, 1, rows, rows) },
		func() { Below(full, 1, rows, rows[:0]) },
		func() { BelowEach(short, full, rows, rows) },
		func() { BelowEach(full, short, rows, rows) },
		func() { BelowEach(full, full, rows, rows[:0]) },
		func() { Fill(short, 1, rows) },
		func() { Drain(short, 1, rows) },
		func() { Approach(short, full, 1, rows, rows) },
		func() { Approach(full, short, 1, rows, rows) },
		func() { Approach(full, full, 1, rows, rows[:0]) },
	} {
		func() {
			defer func() {
				if recover() == nil {
					t.Errorf("call %d did not panic", i)
				}
			}()
			call()
		}()
	}
}
