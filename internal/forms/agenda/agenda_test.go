package agenda

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"example.com/dodbench/scenarios"
)

// The tests of the scenario start at tick 0, and never get this far.
func TestSchedulersAgreeWhereTicksWrapAround(t *testing.T) {
	const n, ahead, budget, start = 100, 8, 3, math.MaxUint32 - 200
	random := rand.New(rand.NewPCG(1, 2))
	dues, heap, calendar := make([]uint32, n), NewHeap(n), NewCalendar(n)
	calendar.oldest = start
	for id := range uint32(n) {
		dues[id] = start + random.Uint32N(32)
		heap.Add(id, dues[id])
		calendar.Add(id, dues[id])
	}
	for now := uint32(start); now != 200; now++ {
		var open []Job
		for id, due := range dues {
			if scenarios.NoLater(due, now+ahead) {
				open = append(open, Job{uint32(id), scenarios.Errand{Due: due, Cost: 1}})
			}
		}
		byUrgency := func(a, b Job) int { return cmp.Compare(a.Due-start, b.Due-start) }
		want := slices.SortedStableFunc(slices.Values(open), byUrgency)[:min(budget, len(open))]

		listed := Shortlist(open, now, now+ahead, budget)
		if slices.SortStableFunc(listed, byUrgency); !slices.Equal(listed, want) {
			t.Fatalf("tick %d: the shortlist is %v, want %v", now, listed, want)
		}
		paged := slices.Collect(calendar.Open(now, now+ahead))
		for i, job := range want {
			if first, _, _ := heap.First(); first != job.ID || paged[i] != job.ID {
				t.Fatalf("tick %d: the heap has %d next and the calendar %d, want %d", now, first, paged[i], job.ID)
			}
			dues[job.ID] = now + ahead + 1 + random.Uint32N(32)
			heap.PostponeFirst(dues[job.ID])
			calendar.Move(job.ID, job.Due, dues[job.ID])
		}
	}
}
