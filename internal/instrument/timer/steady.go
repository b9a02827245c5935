package timer

import (
	"context"
	"errors"
	"time"
)

// Disturbance checks the method. For each subject it returns the time of a turn that
// follows the turns of all others, over that of the same ops at the end of a long run
// alone. The two are taken in one process and moments apart, several times each.
func (r Round) Disturbance(ctx context.Context, subjects []*Subject, alone time.Duration) ([]float64, error) {
	const repeats = 3
	table, err := r.seat(ctx, subjects)
	if err != nil {
		return nil, err
	}
	ratios := make([]float64, len(subjects))
	for i, p := range table.players {
		var steady, disturbed []turn
		for range repeats {
			long := table.paces[i].order
			long.warmUp = long.ops * int(alone/table.paces[i].length+1)
			steady = append(steady, p.play(long))
			for other, rival := range table.players {
				if other != i {
					rival.play(table.paces[other].order)
				}
			}
			disturbed = append(disturbed, p.play(table.paces[i].order))
		}
		after, _ := addUp(disturbed)
		before, _ := addUp(steady)
		ratios[i] = after / before
	}
	for _, p := range table.players {
		_, failure := p.finish(1)
		err = errors.Join(err, failure)
	}
	return ratios, err
}
