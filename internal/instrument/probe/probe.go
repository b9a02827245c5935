// Package probe measures the machine itself: the latency and the bandwidth of
// its memory by working set, a mispredicted branch, and false sharing.
//
// A probe gives a line of Go benchmark text, and a round is one line of each.
// The probes use the Go heap, so they pay for its pages as a benchmark does.
package probe

import (
	"context"
	"fmt"
	"math/bits"
	"runtime"
	"slices"
	"strings"
	"time"

	"example.com/dodbench/internal/instrument/machine"
	"example.com/dodbench/soa/simd"
)

// The units of the probes. A GB is 10⁹ bytes, read and written together.
const (
	TimeUnit      = "ns/op"
	BandwidthUnit = "GB/s"
)

// A Plan says what to probe. The JSON names are part of the stored format.
type Plan struct {
	SampleTime time.Duration `json:"sampleNs"`
	Sizes      []int         `json:"bytes"` // the working sets: ascending powers of two
	Cores      int           `json:"cores"`
	// Ceilings are further streams, each to be compared with a kernel, and so
	// given as long a sample as that has.
	Ceilings    []Stream      `json:"ceilings,omitempty"`
	CeilingTime time.Duration `json:"ceilingSampleNs,omitempty"`
}

// NewPlan returns a plan for a machine, with working sets from 8 or 16 KiB to well past
// its last cache. A brief plan has fewer and shorter probes. Spare is the memory
// that may be used, or 0 for any.
func NewPlan(caches machine.Caches, spare uint64, brief bool) Plan {
	plan, reach, step := Plan{SampleTime: 2 * time.Millisecond, Cores: runtime.GOMAXPROCS(0)}, 8, 2
	if brief {
		plan.SampleTime, reach, step = time.Millisecond, 4, 4
	}
	largest := 1 << (bits.Len(uint(min(max(reach*max(caches.L2, caches.L3), 128<<20), 1<<30))) - 1)
	for spare > 0 && uint64(largest) > spare/2 && largest > 1<<20 {
		largest /= 2
	}
	for size := step << 12; size < largest; size *= step {
		plan.Sizes = append(plan.Sizes, size)
	}
	plan.Sizes = append(plan.Sizes, largest)
	return plan
}

// Valid reports whether a stored plan can be run and drawn.
func (p Plan) Valid() bool {
	badSize := func(n int) bool { return n < 1<<10 || n > 1<<30 || bits.OnesCount(uint(n)) != 1 }
	return p.Cores >= 1 && p.Cores <= 1<<12 && len(p.Sizes) >= 2 && slices.IsSorted(p.Sizes) && !slices.ContainsFunc(p.Sizes, badSize) &&
		!slices.ContainsFunc(p.Ceilings, func(s Stream) bool { return !s.valid() })
}

// CoreCounts returns 1 and, if there are more, all cores.
func (p Plan) CoreCounts() []int { return slices.Compact([]int{1, p.Cores}) }

func (p Plan) streams() []Stream {
	var all []Stream
	for _, cores := range p.CoreCounts() {
		for _, size := range p.Sizes {
			all = append(all, Reading(size, cores), Updating(size, cores))
		}
	}
	for _, s := range p.Ceilings {
		if !slices.Contains(all, s) {
			all = append(all, s)
		}
	}
	return all
}

// Names returns the benchmarks of a round.
func (p Plan) Names() []string {
	var names []string
	for _, probe := range (&Prober{plan: p}).probes() {
		names = append(names, probe.name)
	}
	return names
}

// Header returns the lines that go before the first round.
func Header() string {
	return fmt.Sprintf("goos: %s\ngoarch: %s\ninstrument: machine probes\nsimd: %s\nUnit %s better=higher\n",
		runtime.GOOS, runtime.GOARCH, simd.Path(), BandwidthUnit)
}

// A Prober holds the memory that the probes run over.
type Prober struct {
	plan  Plan
	line  int // bytes; a second load from one line would be a hit
	words []uint64
	rolls []uint8
}

// New allocates and touches that memory. The plan must be valid.
func New(plan Plan) *Prober {
	bytes := 0
	for _, s := range plan.streams() {
		bytes = max(bytes, s.room())
	}
	p := &Prober{plan: plan, line: max(64, machine.HostHierarchy().Line), words: make([]uint64, bytes/8), rolls: newRolls()}
	for i := 0; i < len(p.words); i += lineWords {
		p.words[i] = 1 // untouched pages would all be the one page of zeros
	}
	runtime.GC() // now, and not in the background of a sample
	return p
}

type probe struct {
	name, unit string
	run        func() (ops int, value float64)
}

func (p *Prober) probes() []probe {
	var all []probe
	for _, size := range p.plan.Sizes {
		all = append(all, probe{LatencyName(size), TimeUnit, func() (int, float64) { return p.latency(size) }})
	}
	for _, s := range p.plan.streams() {
		all = append(all, probe{s.Name(), BandwidthUnit, func() (int, float64) { return p.bandwidth(s) }})
	}
	for _, percent := range TakenShares() {
		all = append(all, probe{BranchName(percent), TimeUnit, func() (int, float64) { return p.branch(percent) }})
	}
	for _, s := range Sharings() {
		if p.plan.Cores > 1 {
			all = append(all, probe{s.Name(), TimeUnit, func() (int, float64) { return p.sharing(s) }})
		}
	}
	return all
}

// Round takes a sample of every probe, and returns its lines without a last
// newline. Nothing else should run meanwhile.
func (p *Prober) Round(ctx context.Context) (string, error) {
	var lines []string
	for _, probe := range p.probes() {
		if err := ctx.Err(); err != nil {
			return "", err
		}
		ops, value := probe.run()
		lines = append(lines, fmt.Sprintf("%s\t%8d\t%10.4f %s", probe.name, ops, value, probe.unit))
	}
	return strings.Join(lines, "\n"), nil
}
