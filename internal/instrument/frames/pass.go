package frames

import (
	"cmp"
	"fmt"
	"math"
	"regexp"
	"runtime/metrics"
	"slices"
	"strings"
	"time"
)

// The units of a pass. All are better when lower.
const (
	MedianUnit      = "p50-ns/tick"
	P99Unit         = "p99-ns/tick"
	WorstUnit       = "worst-ns/tick"
	OverUnit        = "over-budget/tick"
	CollectionsUnit = "gc-cycles/tick"
	CollectorUnit   = "gc-ns/tick"
	ScannedUnit     = "gc-scanned-B/entity"
)

// stageUnit returns the unit of a stage's mean time. A benchmark prints its units
// in alphabetical order, so the number keeps them in the order of the tick.
func stageUnit(index int, name string) string {
	return fmt.Sprintf("stage%02d-%s-ns/tick", index+1, strings.Join(strings.Fields(name), "-"))
}

var stageUnitPattern = regexp.MustCompile(`^stage\d+-(.+)-ns/tick$`)

// StageOf returns the name of the stage whose unit this is, or "".
func StageOf(unit string) string {
	if match := stageUnitPattern.FindStringSubmatch(unit); match != nil {
		return match[1]
	}
	return ""
}

// A Stage is a part of a tick to time on its own. A tick without parts is one
// stage without a name.
type Stage struct {
	Name string
	Run  func()
}

// A Pass times a series of ticks one by one.
type Pass struct {
	Recorder
	stages     []Stage
	stageTimes []time.Duration
	times      []time.Duration
	clock      func() time.Duration
	unseen     time.Duration // stands for a tick in which the clock did not advance
	cycles     []metrics.Sample
	firstCycle uint64
	firstCPU   float64
}

// NewPass starts a pass with room for the given number of ticks.
func NewPass(stages []Stage, budget time.Duration, ticks int) *Pass {
	p := &Pass{
		Recorder: Recorder{Budget: budget}, stages: stages, clock: now, unseen: step(now) / 2,
		stageTimes: make([]time.Duration, len(stages)), times: make([]time.Duration, 0, ticks),
		cycles: []metrics.Sample{{Name: "/gc/cycles/total:gc-cycles"}}, firstCPU: collectorSeconds(),
	}
	p.firstCycle = p.readCycles()
	return p
}

// Tick runs and records one tick.
func (p *Pass) Tick() {
	cyclesBefore := p.cycles[0].Value.Uint64()
	start := p.clock()
	last := start
	for i, stage := range p.stages {
		stage.Run()
		end := p.clock()
		p.stageTimes[i] += end - last
		last = end
	}
	took := cmp.Or(last-start, p.unseen)
	p.times = append(p.times, took)
	p.Record(took, p.readCycles() > cyclesBefore)
}

// Metrics returns the figures of the pass by unit. There must have been a tick.
func (p *Pass) Metrics() map[string]float64 {
	ticks := float64(len(p.times))
	sorted := slices.Sorted(slices.Values(p.times))
	rank := func(share float64) float64 { return float64(sorted[int(math.Ceil(share*ticks))-1]) }
	m := map[string]float64{
		MedianUnit: rank(0.5), P99Unit: rank(0.99), WorstUnit: rank(1),
		OverUnit:        float64(p.Over) / ticks,
		CollectionsUnit: float64(p.readCycles()-p.firstCycle) / ticks,
		CollectorUnit:   (collectorSeconds() - p.firstCPU) * 1e9 / ticks,
	}
	for i, stage := range p.stages {
		if stage.Name != "" {
			m[stageUnit(i, stage.Name)] = float64(p.stageTimes[i]) / ticks
		}
	}
	return m
}

// KeptTicks is how many ticks Opening returns at most: two seconds of a game.
const KeptTicks = 120

// Opening returns the times of the first ticks, for playing a game back. To keep
// runs small, it returns none unless the tick is a whole frame, with stages.
func (p *Pass) Opening() []time.Duration {
	if len(p.stages) < 2 {
		return nil
	}
	return p.times[:min(len(p.times), KeptTicks)]
}

func (p *Pass) readCycles() uint64 {
	metrics.Read(p.cycles)
	return p.cycles[0].Value.Uint64()
}

// collectorSeconds is the processor time of finished cycles on all cores, apart
// from marking on cores that had nothing else to do.
func collectorSeconds() float64 {
	s := []metrics.Sample{{Name: "/cpu/classes/gc/total:cpu-seconds"}, {Name: "/cpu/classes/gc/mark/idle:cpu-seconds"}}
	metrics.Read(s)
	return s[0].Value.Float64() - s[1].Value.Float64()
}

// ScannedBytes returns how much of the heap the last collection had to search
// for pointers. Every cycle pays for that, whoever made the garbage.
func ScannedBytes() int64 {
	s := []metrics.Sample{{Name: "/gc/scan/heap:bytes"}}
	metrics.Read(s)
	return int64(s[0].Value.Uint64())
}
