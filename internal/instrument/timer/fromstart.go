package timer

import (
	"math/rand/v2"
	"time"
)

// Short turns sample the ops, and work that comes once in a second may fall outside them, or
// inside those of one rival only. A round from the start leaves nothing out: all rivals run the
// same ops, from the first one on, for as long as go test would run the slowest.

const (
	// sliceFromStart is long beside a warm-up of the caches, since there is none.
	sliceFromStart = 10 * time.Millisecond
	// mostWithPausesFromStart is how many times its sample a benchmark that stops its timer may take.
	mostWithPausesFromStart = 3
)

// playFromStart returns each player's turns. Like go test, it raises the number of ops in stages.
// A stage is one more call of a function that loops to b.N, or more slices of b.Loop.
func playFromStart(players []*player, sampleTime time.Duration) [][]turn {
	const mostGrowth, overshoot = 100, 1.2
	turns, setUps := make([][]turn, len(players)), make([]time.Duration, len(players))
	for i, p := range players {
		turns[i] = []turn{p.first}
	}
	for done, ops, slices := 1, 2, 1; ; {
		playStage(players, turns, done, ops, slices)
		progress := 0.0 // of the slowest, toward the end of its sample
		for i, p := range players {
			var timed, busy time.Duration
			for _, t := range turns[i] {
				timed, busy = timed+t.timed, busy+t.busy()
			}
			if p.calls && done == 1 {
				setUps[i] = busy - timed
			}
			withPauses := (busy - setUps[i]) / mostWithPausesFromStart
			progress = max(progress, float64(max(timed, withPauses, 1))/float64(sampleTime))
		}
		if progress >= 1 || ops >= mostOps {
			return turns
		}
		growth := min(overshoot/progress, mostGrowth)
		done, ops = ops, int(min(max(growth*float64(ops), float64(ops+1)), mostOps))
		slices = min(ops-done, 1+int((growth-1)*progress*float64(sampleTime/sliceFromStart)))
	}
}

// playStage takes every player from some ops that are done to a greater number.
func playStage(players []*player, turns [][]turn, done, ops, slices int) {
	for slice := range slices {
		from, to := (ops-done)*slice/slices, (ops-done)*(slice+1)/slices
		for _, i := range rand.Perm(len(players)) {
			if p := players[i]; !p.calls {
				turns[i] = append(turns[i], p.play(order{ops: to - from}))
			} else if slice == slices/2 {
				turns[i] = []turn{p.play(order{ops: ops, collect: true})}
			}
		}
	}
}
