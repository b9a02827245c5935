// Package hotlines keeps the source lines on which a benchmark spends its time,
// allocates or misses, with their text, so that they can be shown without the
// source. The JSON names are part of the stored format.
package hotlines

import (
	"cmp"
	"io/fs"
	"maps"
	"slices"
	"strings"

	"example.com/dodbench/internal/instrument/cachesim"
)

// The instruments that make a Profile.
const (
	Sampled   = "pprof"
	Simulated = "simulated cache"
)

// The units of a sampled Profile. A simulated one has the simulator's.
const (
	UnitSamples = "samples"
	UnitBytes   = "B/op"
	UnitAllocs  = "allocs/op"
)

// A Profile is what one instrument saw of one benchmark.
type Profile struct {
	Benchmark  string             `json:"benchmark"`
	Instrument string             `json:"instrument"`
	Totals     map[string]float64 `json:"totals"` // by unit, with the lines that were not kept
	Lines      []Line             `json:"lines"`  // by file and line
	Curve      []cachesim.Point   `json:"curve,omitempty"`
}

// A Place is a line of the module, or else just a function.
type Place struct {
	File     string `json:"file,omitempty"` // from the module's root, with slashes
	Line     int    `json:"line,omitempty"`
	Function string `json:"function,omitempty"`
}

// Compare orders places by file and line, and puts mere functions last.
func (p Place) Compare(q Place) int {
	return cmp.Or(cmp.Compare(p.Function, q.Function), cmp.Compare(p.File, q.File), cmp.Compare(p.Line, q.Line))
}

// A Line is the cost of a place, with whatever it called outside the module or
// in assembly. One that is only there for context may have no values.
type Line struct {
	Place
	Text   string             `json:"text,omitempty"`
	Values map[string]float64 `json:"values,omitempty"` // by unit
}

// A Module is the source of a binary that was built with -trimpath.
type Module struct {
	Path  string // such as "example.com/dodbench"
	Files fs.FS
}

// place reports whether a frame is in the module's Go source.
func (m Module) place(function, file string, line int) (Place, bool) {
	if file, ok := strings.CutPrefix(file, m.Path+"/"); ok && line > 0 && strings.HasSuffix(file, ".go") {
		return Place{File: file, Line: line}, true
	}
	return Place{Function: function}, false
}

// costs adds up values by place and unit.
type costs map[Place]map[string]float64

func (c costs) add(at Place, unit string, v float64) {
	if v > 0 {
		if c[at] == nil {
			c[at] = map[string]float64{}
		}
		c[at][unit] += v
	}
}

// What is kept: for each unit a few lines that have a fair share of it, and their neighbors.
const (
	mostLines  = 5
	leastShare = 0.05
	neighbors  = 2
)

// profile keeps the lines that matter in some units. The worst is always one.
func (m Module) profile(benchmark, instrument string, c costs, units ...string) Profile {
	p := Profile{Benchmark: benchmark, Instrument: instrument, Totals: map[string]float64{}}
	places := slices.SortedFunc(maps.Keys(c), Place.Compare)
	for _, at := range places {
		for unit, v := range c[at] {
			p.Totals[unit] += v
		}
	}
	kept := map[Place]string{}
	for _, unit := range units {
		slices.SortStableFunc(places, func(a, b Place) int { return cmp.Compare(c[b][unit], c[a][unit]) })
		for i, at := range places[:min(len(places), mostLines)] {
			if v := c[at][unit]; v > 0 && (i == 0 || v >= leastShare*p.Totals[unit]) {
				m.excerpt(at, kept)
			}
		}
	}
	for _, at := range slices.SortedFunc(maps.Keys(kept), Place.Compare) {
		p.Lines = append(p.Lines, Line{at, kept[at], c[at]})
	}
	return p
}

// excerpt adds the text of a place and of its neighbors in the same paragraph.
func (m Module) excerpt(at Place, texts map[Place]string) {
	source, _ := fs.ReadFile(m.Files, at.File) // a place without source is kept without text
	lines := strings.Split(strings.ReplaceAll(string(source), "\r\n", "\n"), "\n")
	text := func(line int) string {
		if line < 1 || line > len(lines) {
			return ""
		}
		return lines[line-1]
	}
	texts[at] = text(at.Line)
	for _, step := range []int{-1, 1} {
		for i, line := 0, at.Line+step; i < neighbors && text(line) != ""; i, line = i+1, line+step {
			texts[Place{File: at.File, Line: line}] = text(line)
		}
	}
}

// FromSimulation returns the lines and the curve of a result, as far as it has them.
func (m Module) FromSimulation(r cachesim.Result) Profile {
	c := costs{}
	for _, line := range r.Lines {
		at, _ := m.place(line.Function, line.File, line.Line)
		c.add(at, cachesim.UnitL1, line.L1)
		c.add(at, cachesim.UnitScattered, line.Scattered)
		c.add(at, cachesim.UnitMispredicts, line.Mispredicts)
	}
	// A stray miss or misprediction says nothing about a line.
	var units []string
	for _, u := range []struct {
		name  string
		total float64
	}{{cachesim.UnitL1, r.L1}, {cachesim.UnitMispredicts, r.Mispredicts}} {
		if u.total >= r.Instructions/1e4 {
			units = append(units, u.name)
		}
	}
	p := m.profile(r.Name, Simulated, c, units...)
	p.Curve = r.Curve
	return p
}
