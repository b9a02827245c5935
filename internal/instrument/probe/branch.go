package probe

import (
	"fmt"
	"math/rand/v2"
)

// TakenShares returns the percentages of the time that the probed branch is taken.
func TakenShares() []int { return []int{0, 10, 20, 30, 40, 50, 60, 70, 80, 90, 100} }

// BranchName names the probe of a branch that is taken at random.
func BranchName(percent int) string { return fmt.Sprintf("BenchmarkBranch/taken=%d", percent) }

const branchSteps = 1 << 14

// newRolls returns numbers below 100: far more than a predictor can memorize.
func newRolls() []uint8 {
	rng, rolls := rand.New(rand.NewPCG(1, 2)), make([]uint8, 64*branchSteps)
	for i := range rolls {
		rolls[i] = uint8(rng.IntN(100))
	}
	return rolls
}

// branchOn stores in its branch, which the compiler therefore cannot turn into a
// conditional move.
//
//go:noinline
func branchOn(rolls []uint8, limit uint8, last *uint8) {
	for _, roll := range rolls {
		if roll < limit {
			*last = roll
		}
	}
}

func (p *Prober) branch(percent int) (int, float64) {
	var last uint8
	from := 0
	return timeSteps(p.plan.SampleTime, 1, branchSteps, func(int) {
		branchOn(p.rolls[from:][:branchSteps], uint8(percent), &last)
		from = (from + branchSteps) % len(p.rolls)
	})
}
