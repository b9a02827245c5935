package cachesim

import "testing"

func TestTapeAgreesWithTheCounts(t *testing.T) {
	t.Parallel()
	const n = 4096
	plain := simulate(t, Request{Bench: "BenchmarkLines"})
	got := simulate(t, Request{Bench: "BenchmarkLines", Record: 1 << 18})
	if got.Counts().String() != plain.Counts().String() || plain.Accesses != nil {
		t.Errorf("recording changes the result from\n%v\nto\n%v", plain, got)
	}
	misses, comments := map[string]float64{}, map[Frame]string{}
	for _, a := range got.Accesses {
		if a.Size == 0 || a.Address%64+a.Size > 64 {
			t.Fatalf("got %+v", a)
		}
		for _, f := range a.Stack {
			if _, known := comments[f]; !known {
				comments[f] = comment(t, f)
			}
			if a.Miss {
				misses[comments[f]]++
			}
		}
		if misses["goroutine"] > 0 { // the last line of the op
			break
		}
	}
	checkNear(t, "misses of the stores", misses["store"], n)
	checkNear(t, "misses of the copy", misses["copy"], 2*n)
	checkNear(t, "misses of two stores to one line", misses["wider store"], n)
}
