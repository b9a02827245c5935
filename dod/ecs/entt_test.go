//go:build entt

package ecs_test

import (
	"fmt"
	"slices"
	"testing"

	"example.com/dodbench/internal/forms/peers/entt"
)

var enttOperations = []string{"iterate", "random", "create", "addremove"}

func newEnTT(tb testing.TB, op string, n int) entt.Workload {
	tb.Helper()
	order := make([]uint32, n)
	for i := range order {
		order[i] = uint32(i)
	}
	w, err := entt.New(op, shuffled(order))
	if err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(w.Close)
	return w
}

// EnTT's ids have 20 bits, one too few for the largest size.
func init() {
	peerStorages = func(b *testing.B, op string, n int) {
		if slices.Contains(enttOperations, op) && n < 1<<20 {
			b.Run(storageCase(op, "entt", n), func(b *testing.B) {
				peer := newEnTT(b, op, n)
				w := workload{pass: func() { sink = peer.Pass() }}
				if op == "create" {
					w.reset = peer.Reset
				}
				measure(b, w, n)
			})
		}
	}
}

func TestEnTTIsEquivalent(t *testing.T) {
	for _, op := range operations {
		if !slices.Contains(enttOperations, op.name) {
			continue
		}
		for _, n := range []int{0, 1, 1024, 2500} { // EnTT's pages hold 1024
			t.Run(fmt.Sprint(op.name, "/n=", n), func(t *testing.T) {
				eachStorage(t, func(f *fixture) { matchEnTT(f, op.name, op.ecs(f, n), n) })
			})
		}
	}
}

func matchEnTT(f *fixture, op string, ours workload, n int) {
	peer := newEnTT(f.t, op, n)
	for pass := range 3 {
		ours.pass()
		if got, want := peer.Pass(), map[string]float64{"random": sink, "addremove": float64(n)}[op]; got != want {
			f.t.Fatalf("pass %d: EnTT's result is %v, want %v", pass, got, want)
		}
		var want [][4]float64
		for e := range f.Query(f.pos).Entities() {
			p, _ := f.pos.Get(e)
			v, _ := f.vel.Get(e)
			want = append(want, [4]float64{p.X, p.Y, v.X, v.Y})
		}
		if got := peer.State(); len(got) != n || !slices.Equal(sortedRows(got), sortedRows(want)) {
			f.t.Fatalf("pass %d: EnTT's %d entities differ from these %d", pass, len(got), len(want))
		}
		if peer.Reset(); ours.reset != nil {
			ours.reset()
		}
	}
}

func sortedRows(rows [][4]float64) [][4]float64 {
	slices.SortFunc(rows, func(a, b [4]float64) int { return slices.Compare(a[:], b[:]) })
	return rows
}
