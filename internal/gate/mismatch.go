package gate

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"

	"example.com/dodbench/internal/results"
)

// A condition is something that must be the same for all samples of a measurement.
// Where a side does not state it, it is taken to be the same.
type condition struct {
	cause   Cause
	key     string // of the configuration line
	subject string
	advice  string
}

const (
	timingsDiffer = "the timings are from different machines"
	oneMachine    = "Measure both sides on one machine, as report gate --base REF does, or pass --counts-only."
	countsDiffer  = "the counts are from different toolchains"
	oneToolchain  = "Measure both sides with one toolchain, as report gate --base REF does."
	toolchainKey  = "go"
)

var (
	machineConditions = []condition{
		{DifferentMachine, "cpu", timingsDiffer, oneMachine}, {DifferentMachine, "goos", timingsDiffer, oneMachine},
		{DifferentMachine, "goarch", timingsDiffer, oneMachine}, {DifferentMachine, "simd", timingsDiffer, oneMachine},
		{DifferentMachine, "cpu-caches", timingsDiffer, oneMachine},
	}
	toolchain       = condition{DifferentToolchain, toolchainKey, countsDiffer, oneToolchain}
	countConditions = []condition{
		toolchain,
		{DifferentGeometry, "geometry", "the counts are from different simulated caches", "Simulate both sides with the same --geometry, --line-size and levels."},
	}
	// Native instructions also depend on the instruction set.
	callgrindConditions = append([]condition{{DifferentToolchain, "goarch", countsDiffer, oneToolchain}}, countConditions...)
)

// aroundVersion matches what the command go version prints beside it.
var aroundVersion = regexp.MustCompile(`^go version | \w+/\w+$`)

func (c condition) of(config *results.Config) string {
	switch {
	case config == nil:
		return ""
	case c.key == toolchainKey:
		return aroundVersion.ReplaceAllString(config.Toolchain(), "")
	}
	return config.Get(c.key)
}

// differs returns the first two configurations that state different values.
func (c condition) differs(configs ...*results.Config) (a, b *results.Config, ok bool) {
	for _, config := range configs {
		switch value := c.of(config); {
		case value == "":
		case a == nil:
			a = config
		case value != c.of(a):
			return a, config, true
		}
	}
	return nil, nil, false
}

// mismatch returns why the two entries' values of a row cannot be compared.
func (j *judge) mismatch(row *Row, older, newer *results.Entry) (Problem, bool) {
	configs := []*results.Config{older.Config, older.Mixed, newer.Config, newer.Mixed}
	conditions, timed := countConditions, row.Kind == Timing || row.Unit == unitTime
	if timed {
		conditions = machineConditions
	} else if row.Instrument == results.Callgrind {
		conditions = callgrindConditions
	}

	var p Problem
	var subject string
	var differences []string
	for _, c := range conditions {
		if a, b, ok := c.differs(configs...); ok && (p.Cause == "" || p.Cause == c.cause) {
			p = Problem{Cause: c.cause, At: cmp.Or(p.At, b.Pos(c.key), newer.Pos), Advice: c.advice}
			subject, differences = c.subject, append(differences, fmt.Sprintf("%s %q against %q", c.key, c.of(a), c.of(b)))
		}
	}
	// Equal names are equal, even if only one side took the number that ends them for GOMAXPROCS.
	if timed && older.FullName != newer.FullName {
		p = Problem{Cause: DifferentMachine, At: cmp.Or(p.At, newer.Pos), Advice: oneMachine}
		subject, differences = timingsDiffer, append(differences, fmt.Sprintf("GOMAXPROCS %d against %d", older.Procs, newer.Procs))
	}
	if differences != nil {
		p.Message = subject + ": " + strings.Join(differences, ", ")
		return p, true
	}
	if a, b, ok := toolchain.differs(configs...); ok {
		j.note("The timings compare %s with %s, so a change may come from the toolchain.", toolchain.of(a), toolchain.of(b))
	}
	if timed && (older.Config.Get("cpu") == "") != (newer.Config.Get("cpu") == "") {
		j.note("Only one side names its processor. The timings are taken to be from one machine.")
	}
	return Problem{}, false
}
