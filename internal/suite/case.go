package suite

import (
	"fmt"
	"strconv"
	"strings"
	"time"
)

// A Setting gives a parameter a value.
type Setting struct {
	Key   string  `json:"key"`
	Value float64 `json:"value"`
}

func (s Setting) String() string { return s.Key + "=" + Decimal(s.Value) }

// A Point is one input of a scenario, at which all its forms are compared.
type Point struct {
	N   int       `json:"n"`
	Set []Setting `json:"set,omitempty"`
}

// String returns the point as it appears in a benchmark's name: "n=1024/hurt=5".
func (p Point) String() string {
	name := "n=" + strconv.Itoa(p.N)
	for _, s := range p.Set {
		name += "/" + s.String()
	}
	return name
}

// A Case is one form at one point: one benchmark.
type Case struct {
	Scenario string `json:"scenario"`
	Form     string `json:"form"`
	Point
	// Package and Benchmark name a benchmark that is not the suite's, in full.
	Package   string `json:"package,omitempty"`
	Benchmark string `json:"benchmark,omitempty"`

	Entities int  `json:"entities"` // what a tick's cost is divided by
	Simulate bool `json:"simulate,omitempty"`
	// Ticks, if set, is a whole number of the cycles in which work comes in bursts. Every turn is a multiple.
	Ticks int `json:"ticks,omitempty"`
	// FrameBudget, if set, asks for a pass that times ticks one by one.
	FrameBudget time.Duration `json:"frameBudgetNs,omitempty"`
	// Callgrind asks for a run under callgrind, and Profile for CPU and allocation profiles.
	Callgrind bool `json:"callgrind,omitempty"`
	Profile   bool `json:"profile,omitempty"`
	// Trace asks the simulator for the misses of each line, and Curve for those at every cache size.
	Trace bool `json:"trace,omitempty"`
	Curve bool `json:"curve,omitempty"`
	// Traffic, if set, makes the case a streaming kernel, to be compared with the machine's bandwidth.
	Traffic Traffic `json:"traffic,omitzero"`
}

// Traffic is the bytes of an entity that a tick moves.
type Traffic struct {
	Read    float64 `json:"read"`    // and not written
	Updated float64 `json:"updated"` // read and written back
}

// Moved returns the bytes read and the bytes written, together.
func (t Traffic) Moved() float64 { return t.Read + 2*t.Updated }

// The flags of the suite's test binary.
const (
	PresetFlag       = "dod.preset"
	CaseFlag         = "dod.case"
	BudgetFlag       = "dod.budget"
	SpikesFlag       = "dod.spikes"
	TicksFlag        = "dod.ticks"
	CountersFlag     = "dod.counters"
	CPUProfileFlag   = "dod.cpuprofile"
	AllocProfileFlag = "dod.allocprofile"
	PauseFlag        = "dod.pause"
)

// AllocProfileTicks is how many ticks a profile of allocations covers.
const AllocProfileTicks = 4

// The units that every case reports.
const (
	TimeUnit   = "ns/entity"
	MemoryUnit = "B/entity"
)

// Function returns the name of the benchmark function of a scenario.
func Function(scenario string) string {
	return "Benchmark" + strings.ToUpper(scenario[:1]) + scenario[1:]
}

// SubName returns the name that the case gives to b.Run.
func (c Case) SubName() string { return fmt.Sprintf("form=%s/%v", c.Form, c.Point) }

// Name returns the full name: "BenchmarkHealth/form=dod/n=1024/hurt=5".
func (c Case) Name() string {
	if c.Benchmark != "" {
		return c.Benchmark
	}
	return Function(c.Scenario) + "/" + c.SubName()
}

// Subject returns Name, and the package of a benchmark that is not the suite's. It is unique in a plan.
func (c Case) Subject() string { return strings.TrimSuffix(c.Name()+" in "+c.Package, " in ") }

// ParseCase is the inverse of Name. It sets only what the name holds.
func ParseCase(name string) (Case, error) {
	bad := fmt.Errorf("%q is not of the form BenchmarkScenario/form=FORM/n=COUNT[/KEY=VALUE]", name)
	parts := strings.Split(name, "/")
	if len(parts) < 3 {
		return Case{}, bad
	}
	c := Case{
		Scenario: strings.ToLower(strings.TrimPrefix(parts[0], "Benchmark")),
		Form:     strings.TrimPrefix(parts[1], "form="),
	}
	c.N, _ = strconv.Atoi(strings.TrimPrefix(parts[2], "n="))
	for _, part := range parts[3:] {
		key, text, _ := strings.Cut(part, "=")
		value, _ := strconv.ParseFloat(text, 64)
		c.Set = append(c.Set, Setting{key, value})
	}
	// Whatever was malformed above does not survive the round trip.
	if c.Scenario == "" || c.Name() != name {
		return Case{}, bad
	}
	return c, nil
}
