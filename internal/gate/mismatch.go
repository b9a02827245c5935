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
	key   string // of the configuration line
	cause Cause
}

const toolchainKey = "go"

var (
	toolchain        = condition{toolchainKey, DifferentToolchain}
	timingConditions = []condition{
		{"cpu", DifferentMachine}, {"goos", DifferentMachine}, {"goarch", DifferentMachine},
		{"simd", DifferentMachine}, {"cpu-caches", DifferentMachine},
	}
	countConditions = []condition{toolchain, {"geometry", DifferentGeometry}}
	// Native instructions also depend on the instruction set.
	callgrindConditions = append([]condition{{"goarch", DifferentToolchain}}, countConditions...)
)

var mismatchWords = map[Cause]struct{ subject, advice string }{
	DifferentMachine: {
		"the timings are from different machines",
		"Measure both sides on one machine, as report gate --base REF does, or pass --counts-only.",
	},
	DifferentToolchain: {
		"the counts are from different toolchains",
		"Measure both sides with one toolchain, as report gate --base REF does.",
	},
	DifferentGeometry: {
		"the counts are from different simulated caches",
		"Simulate both sides with the same --geometry, --line-size and levels.",
	},
}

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
		conditions = timingConditions
	} else if row.Instrument == results.Callgrind {
		conditions = callgrindConditions
	}

	var p Problem
	var differences []string
	add := func(cause Cause, at results.Pos, difference string) {
		if p.Cause == "" || p.Cause == cause { // a problem has one cause, so the first one found stands
			p.Cause, p.At = cause, cmp.Or(p.At, at, newer.Pos)
			differences = append(differences, difference)
		}
	}
	for _, c := range conditions {
		if a, b, ok := c.differs(configs...); ok {
			add(c.cause, b.Pos(c.key), fmt.Sprintf("%s %q against %q", c.key, c.of(a), c.of(b)))
		}
	}
	// Equal names are equal, even if only one side took the number that ends them for GOMAXPROCS.
	if timed && older.FullName != newer.FullName {
		add(DifferentMachine, newer.Pos, fmt.Sprintf("GOMAXPROCS %d against %d", older.Procs, newer.Procs))
	}
	if words, found := mismatchWords[p.Cause]; found {
		p.Message, p.Advice = words.subject+": "+strings.Join(differences, ", "), words.advice
		return p, true
	}
	if a, b, ok := toolchain.differs(configs...); ok {
		j.note("The timings compare %s with %s, so a change may come from the toolchain.",
			toolchain.of(a), toolchain.of(b))
	}
	if timed && (older.Config.Get("cpu") == "") != (newer.Config.Get("cpu") == "") {
		j.note("Only one side names its processor. The timings are taken to be from one machine.")
	}
	return Problem{}, false
}
