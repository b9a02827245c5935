package measure

import (
	"context"
	"math"
	"slices"
	"time"

	"example.com/dodbench/internal/cli/progress"
	"example.com/dodbench/internal/gate"
	"example.com/dodbench/internal/instrument/timer"
)

// A second is what both sides of a benchmark did over the same ops: those that plain go test
// would run of the slower. Counts and short turns cover far fewer, and can miss rare work.
type second struct {
	ops    int
	ratios []float64 // the new side's time over the old one's, in each round
	// allocatesOtherwise says that the sides differed in their allocations or bytes.
	allocatesOtherwise bool
	even               bool // it is slower in every op, and not only in rare ones
	uncounted          bool // an instrument was to count all its ops, and failed
}

// ratio returns the geometric mean of the rounds.
func (s *second) ratio() float64 {
	var logs float64
	for _, r := range s.ratios {
		logs += math.Log(r)
	}
	return math.Exp(logs / float64(max(len(s.ratios), 1)))
}

// isAlwaysAbove reports whether all the rounds that a suspicion gets were slower by more than a share.
func (s *second) isAlwaysAbove(share float64) bool {
	return len(s.ratios) == suspectSeconds && slices.Min(s.ratios) > 1+share
}

// suspectSeconds is how many rounds a benchmark gets while it seems slower.
const suspectSeconds = 4

// runSeconds gives each benchmark that is compared its first round.
func (m *comparison) runSeconds(ctx context.Context, benchmarks []*benchmark) error {
	compared := slices.DeleteFunc(slices.Clone(benchmarks), func(b *benchmark) bool { return !m.compares(b) })
	meter := progress.New(m.Progress, time.Duration(len(compared)))
	defer meter.Close()
	for _, b := range compared {
		b.wantTimed()
		if m.runSecond(ctx, b); ctx.Err() != nil {
			return ctx.Err()
		}
		meter.Step("running "+b.pkg, 1)
	}
	return nil
}

// runSecond adds a round. Each has another layout, so that no run of them rests on one.
func (m *comparison) runSecond(ctx context.Context, b *benchmark) {
	round := timer.Round{Number: len(b.second.ratios), SampleTime: m.Second, Timeout: m.Timeout, FromStart: true}
	printed, ok := b.timeOnce(ctx, round, m.counts)
	if !ok {
		return
	}
	s := &b.second
	s.ops, s.ratios = min(printed[0].Ops, printed[1].Ops), append(s.ratios, ratioOf(printed, unitTime))
	s.allocatesOtherwise = ratioOf(printed, unitAllocs) != 1 || ratioOf(printed, unitBytes) != 1
}

// ratioOf returns the new side's value over the old one's, or 1 if either has none.
func ratioOf(printed pair[timer.Sample], unit string) float64 {
	older, newer := printed[0].Values(unit), printed[1].Values(unit)
	if len(older) == 0 || len(newer) == 0 || older[0] == newer[0] {
		return 1
	}
	return newer[0] / older[0]
}

// seemsSlower takes more rounds for as long as a benchmark seems slower, and reports whether it ends past its
// limit. The first rounds need show only a part of that, since noise could hide the rest.
func (m *comparison) seemsSlower(ctx context.Context, b *benchmark) bool {
	soFar := func() float64 { return m.secondLimit(b) * float64(len(b.second.ratios)) / suspectSeconds }
	for b.isTimed() && b.second.ratio() > 1+soFar() && ctx.Err() == nil {
		if len(b.second.ratios) == suspectSeconds {
			return true
		}
		m.runSecond(ctx, b)
	}
	return false
}

// secondLimit is a benchmark's threshold for timings, but no less than so few rounds can show.
func (m *comparison) secondLimit(b *benchmark) float64 {
	return max(gate.DefaultThreshold, m.options.Settings.TimingThreshold(b.pkg, b.name))
}
