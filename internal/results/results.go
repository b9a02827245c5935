package results

import (
	"fmt"
	"slices"
)

// The instruments. Text names any but the clock in an "instrument:" line.
const (
	Clock     = ""
	Simulated = "simulated cache"
	Callgrind = "callgrind"
	Frames    = "frame recorder"
	Probes    = "machine probes"
)

// A Set is the samples in some texts. The zero value is an empty set.
type Set struct {
	Entries   []*Entry // in order of appearance
	Failures  []Failure
	Skips     []Skip
	BadValues []BadValue
	BadLines  []BadLine
	// Unended is the last line of a text that stops in a run, before PASS or FAIL.
	// That need not be a failure, since people cut those lines off.
	Unended Pos
	// Warnings name the lines and values that were left out, by file and line.
	Warnings []string
	// Dates are the lines that give one, wherever they stand and even if they are empty.
	// Their keys are as written: "date" in any case.
	Dates []Setting

	units  map[string]Unit
	config *Config // at the last sample
	byName func() map[string][]*Entry
}

// A Pos is a line of a file.
type Pos struct {
	File string
	Line int // 0 for the file as a whole
}

func (p Pos) String() string {
	if p.Line == 0 {
		return p.File
	}
	return fmt.Sprintf("%s:%d", p.File, p.Line)
}

// A Key identifies a benchmark in a Set.
type Key struct {
	Instrument, Pkg string
	FullName        string // as printed, such as "BenchmarkSum/n=8-4"
}

// An Entry is the samples of one benchmark.
type Entry struct {
	Key
	Name    string  // without the GOMAXPROCS suffix
	Procs   int     // 1 without a suffix
	Pos     Pos     // of the first sample
	Config  *Config // in force at the first sample
	Mixed   *Config // of a later sample from another machine or toolchain, if there is one
	Samples int
	Ops     int      // of the first sample
	Metrics []Metric // in order of appearance

	byUnit map[string]int // only where Metrics is too long to search
}

// A Metric is the values of one unit, in the order they were read. They are finite.
type Metric struct {
	Unit   string // as written, such as "ns/op"
	Values []float64
}

// A Skip is a benchmark that skipped itself, with all that it would have run. go test prints one only with -v.
type Skip struct {
	Pos Pos
	Key
	Reason string // may be empty
}

// A BadValue is a number that is no measurement: NaN, an infinity or an impossible time.
type BadValue struct {
	Pos Pos
	Key
	Unit, Text string
}

// A BadLine is one that go test printed and that was damaged since, so a result
// may be lost. Its FullName may be empty.
type BadLine struct {
	Pos Pos
	Key
	Fault string
}

// Values returns the values of a unit, or nil.
func (e *Entry) Values(unit string) []float64 {
	if i := e.index(unit); i >= 0 {
		return e.Metrics[i].Values
	}
	return nil
}

func (e *Entry) index(unit string) int {
	if e.byUnit == nil {
		return slices.IndexFunc(e.Metrics, func(m Metric) bool { return m.Unit == unit })
	}
	if i, ok := e.byUnit[unit]; ok {
		return i
	}
	return -1
}

func (e *Entry) add(unit string, values ...float64) {
	const mostToSearch = 32
	i := e.index(unit)
	if i < 0 {
		i, e.Metrics = len(e.Metrics), append(e.Metrics, Metric{Unit: unit})
		if e.byUnit != nil {
			e.byUnit[unit] = i
		} else if i == mostToSearch {
			e.byUnit = map[string]int{}
			for j, m := range e.Metrics {
				e.byUnit[m.Unit] = j
			}
		}
	}
	e.Metrics[i].Values = append(e.Metrics[i].Values, values...)
}

// noteConfig records that a sample was taken under c.
func (e *Entry) noteConfig(c *Config) {
	if c != nil && c != e.Config && e.Mixed == nil && len(e.Config.Differences(c)) > 0 {
		e.Mixed = c
	}
}

// absorb adds the samples of a later entry with the same key.
func (e *Entry) absorb(later *Entry) {
	e.Samples += later.Samples
	e.noteConfig(later.Config)
	e.noteConfig(later.Mixed)
	for _, m := range later.Metrics {
		e.add(m.Unit, m.Values...)
	}
}

// Config returns the value of a configuration line such as "cpu: ..." at the last sample.
func (s Set) Config(key string) string { return s.config.Get(key) }
