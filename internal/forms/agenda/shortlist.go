package agenda

import "example.com/dodbench/scenarios"

// A Job is an entry of a shortlist.
type Job struct {
	ID uint32
	scenarios.Errand
}

// Shortlist returns those of the open jobs that the budget pays for in tick now. The jobs
// must be in order of id, and are overwritten.
//
// It does not sort. Adding up the costs by tick shows where the budget runs out. All that
// is due earlier is chosen, and of what is due just then, the lowest ids.
func Shortlist(open []Job, now, horizon, budget uint32) []Job {
	var costs [pages]uint32
	for _, job := range open {
		costs[job.Due%pages] += job.Cost
	}
	last := now - scenarios.MaxErrandDelay
	for ; costs[last%pages] <= budget; last++ {
		if last == horizon {
			return open
		}
		budget -= costs[last%pages]
	}

	count, left := 0, int64(budget)
	for _, job := range open {
		// No branches, because these conditions go either way at random.
		open[count] = job
		cost, chosen := int64(job.Cost), 0
		if job.Due != last {
			cost = 0
		}
		left -= cost
		// Once left is negative, its sign makes the jobs of the last tick seem too late.
		if scenarios.NoLater(job.Due, last+uint32(left>>63)) {
			chosen = 1
		}
		count += chosen
	}
	return open[:count]
}
