package layout

import (
	"bytes"
	"context"
	"fmt"
	"math"
	"os"
	"slices"
	"time"

	"example.com/dodbench/internal/instrument/cachesim/model"
	"example.com/dodbench/internal/instrument/probe"
	"example.com/dodbench/internal/plumbing/cachedir"
	"example.com/dodbench/internal/results"
)

// A price is the ns of an L1 miss that L2, the last level or the memory serves.
type price struct{ streamed, scattered [3]float64 }

// usualPrice ranks proposals.
var usualPrice = price{streamed: [3]float64{0.6, 1.5, 8}, scattered: [3]float64{1, 6, 28}}

// of returns the ns of some misses. Those of each level are taken to be scattered as often as all are.
func (p price) of(m Misses) (ns float64) {
	if m.L1 == 0 {
		return 0
	}
	scattered := m.Scattered / m.L1
	for level, served := range [...]float64{m.L1 - m.L2, m.L2 - m.LL, m.LL} {
		ns += served * (scattered*p.scattered[level] + (1-scattered)*p.streamed[level])
	}
	return ns
}

// Prices bound what misses and instructions cost on one machine.
//
// A scattered miss costs at most a whole latency, if the next one depends on it, and at
// least a share of one, since only so many can be in flight. A streamed miss costs nothing
// while other work hides it. At most it costs three transfers (of its line, of that line's
// way back, and of a neighbor fetched in vain), or a share of a latency if the prefetcher falls behind.
type Prices struct {
	least, likely, most price
	instruction         Range   // ns
	mispredict          float64 // ns, at most: the processor's predictor is better than the simulator's
}

const (
	mostInFlight, usuallyInFlight = 24, 6
	mostTransfers                 = 3
	// Instructions of WebAssembly that run in the latency of L1, which is 4 or 5 cycles everywhere.
	mostInstructions, fewestInstructions = 110, 28

	// leastSpread keeps a range honest where the two ways to find it hardly overlap.
	leastSpread = 2
)

// BoundShare is that of its time which a benchmark must wait to be bound by memory.
const BoundShare = 0.25

// probedSizes are working sets that every plan of probes has.
var probedSizes = []int{16 << 10, 64 << 10, 256 << 10, 1 << 20, 4 << 20, 16 << 20, 64 << 20}

// probed keeps the probes of the present hour.
var probed = cachedir.Kind{Name: "probes", Most: 2}

// probeMachine measures this machine for NewPrices, in under a second.
func probeMachine(ctx context.Context) (results.Set, error) {
	const rounds = 2
	host, _ := os.Hostname() // several may share the cache folder
	key := fmt.Append(nil, host, probe.Header(), probedSizes, time.Now().Truncate(time.Hour).Unix())
	text := probed.Load(key)
	if text == nil {
		prober := probe.New(probe.Plan{SampleTime: time.Millisecond, Sizes: probedSizes, Cores: 1})
		text = []byte(probe.Header())
		for range rounds {
			lines, err := prober.Round(ctx)
			if err != nil {
				return results.Set{}, err
			}
			text = fmt.Appendln(text, lines)
		}
		probed.Store(key, text)
	}
	return results.Read(bytes.NewReader(text), "probes")
}

// NewPrices takes a machine's probes, and the caches that misses were simulated on. Those need
// not be the machine's: a level stands for the working sets that it holds and the one before does not.
func NewPrices(probes results.Set, g model.Geometry) Prices {
	// Whatever else runs only ever slows a probe, so the better samples count.
	quartile := func(name, unit string, at int) float64 {
		values := slices.Sorted(slices.Values(probes.Benchmark(name).Values[unit]))
		if len(values) == 0 {
			return math.NaN()
		}
		return values[len(values)*at/4]
	}
	latency := func(size int) float64 { return quartile(probe.LatencyName(size), probe.TimeUnit, 1) }
	transfer := func(size int) float64 {
		return float64(g.Line) / quartile(probe.Reading(size, 1).Name(), probe.BandwidthUnit, 3)
	}
	branch := func(percent int) float64 { return quartile(probe.BranchName(percent), probe.TimeUnit, 1) }

	hit := latency(probedSizes[0])
	p := Prices{
		instruction: Range{hit / mostInstructions, hit / fewestInstructions},
		mispredict:  max(2*branch(50)-branch(0)-branch(100), 0),
	}
	sizes := [...]int{g.L1.Size, g.L2.Size, g.LL.Size, math.MaxInt}
	for level := range 3 {
		first, _ := slices.BinarySearch(probedSizes, sizes[level]+1)
		first = min(first, len(probedSizes)-1)
		end, _ := slices.BinarySearch(probedSizes, sizes[level+1])
		small, large := probedSizes[first], probedSizes[max(first, end-1)]

		p.least.scattered[level] = (latency(small) - hit) / mostInFlight
		p.likely.streamed[level] = max(transfer(small)-transfer(probedSizes[0]), 0)
		p.likely.scattered[level] = p.likely.streamed[level] + (latency(small)-hit)/usuallyInFlight
		p.most.streamed[level] = max(mostTransfers*transfer(large), (latency(large)-hit)/usuallyInFlight)
		p.most.scattered[level] = max(latency(large)-hit, p.most.streamed[level])
	}
	return p
}

// Judge returns the verdict on a benchmark that has a native time, but for its saving and its sentence.
//
// There are two ways to tell how long it waits: by what its misses cost, and by what its instructions leave
// unexplained. The range is what both allow.
func (p Prices) Judge(b Benchmark) Verdict {
	ns := b.Verdict.Nanoseconds
	leastWork := b.Instructions * p.instruction.Low
	mostWork := b.Instructions*p.instruction.High + b.Mispredicts*p.mispredict
	// Assembly and several cores do the work in less time than its instructions suggest.
	unexplained := max(ns-leastWork, ns*BoundShare)
	high := min(p.most.of(b.Misses), unexplained)
	likely := min(max(p.likely.of(b.Misses), ns-mostWork), high)
	low := min(max(p.least.of(b.Misses), ns-mostWork), likely, high/leastSpread)
	return Verdict{
		Nanoseconds: ns, MemoryBound: likely >= BoundShare*ns,
		Likely: likely / ns, Waiting: Range{low / ns, high / ns},
	}
}

// Saving returns the share of a benchmark's native time that fewer misses would save.
func (p Prices) Saving(b Benchmark, after Misses) Range {
	waiting := p.Judge(b).Waiting
	if waiting.High == 0 {
		return Range{}
	}
	// Other work may hide the misses that remain, so the first that go can take all waiting with them.
	high := min(waiting.High, (p.most.of(b.Misses)-p.most.of(after))/b.Verdict.Nanoseconds)
	gone := 1 - max(p.likely.of(after)/p.likely.of(b.Misses), p.most.of(after)/p.most.of(b.Misses))
	high = max(high, 0)
	return Range{min(max(waiting.Low*gone, 0), high), high}
}
