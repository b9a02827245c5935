// Package source turns the sites and stacks of a traced module into Go
// functions and lines.
//
// The runtime's own table gives the line of every call, and the calls that were
// inlined, but on WebAssembly it is too coarse for single accesses. Those come
// from the compiler's listing, by pairing the kth landmark of a function there
// with the kth in the module. Neither is a stable interface, so a site gets its
// line only if all of them agree, and otherwise just its function.
package source

import (
	"regexp"
	"slices"

	"example.com/dodbench/internal/instrument/cachesim/rewrite"
)

// A Frame is a place in a function.
type Frame struct {
	Function  string `json:"function"`
	File      string `json:"file"` // as with -trimpath: the package's import path, and the file's name
	Line      int    `json:"line"` // 0 if only the function is known
	StartLine int    `json:"-"`    // of the function
	Inlined   bool   `json:"-"`    // into the next frame of its stack
	Path      string `json:"-"`    // of the file on this machine, or "" if there is none
}

// A Map describes one module. It is safe for concurrent use.
type Map struct {
	traced *rewrite.Traced
	table  table
	funcs  []function
}

type function struct {
	record    uint64 // in the table, or 0 if it is not there
	frameSize uint64
	outermost bool // a stack is not followed beyond it
	positions []position
}

var (
	notInNames = regexp.MustCompile(`[^\w.]`)

	// Beyond these lies another stack, or only the testing package.
	outermost = []string{"runtime.systemstack", "runtime.mcall", "runtime.morestack", "runtime.goexit", "testing.(*B).runN"}
)

// New takes the output of the compiler's -S flag for any of the module's
// packages. With an error it still returns a Map, which knows only the names
// of functions.
func New(traced *rewrite.Traced, listing []byte) (*Map, error) {
	m := &Map{traced: traced, funcs: make([]function, len(traced.Funcs))}
	var err error
	if m.table, err = findTable(traced.Memory); err != nil {
		return m, err
	}
	listings, known := parseListing(listing), 0
	for i, record := range m.table.records(len(m.funcs)) {
		name := m.table.name(record + funcName)
		if record == 0 || notInNames.ReplaceAllString(name, "_") != traced.Funcs[i].Name {
			continue
		}
		known++
		m.funcs[i] = function{record: record, frameSize: m.table.frameSize(record), outermost: slices.Contains(outermost, name)}
		for _, l := range listings[name] {
			if slices.Equal(l.landmarks, traced.Funcs[i].Landmarks) {
				m.funcs[i].positions = l.positions
			}
		}
	}
	if known < len(m.funcs)/2 {
		clear(m.funcs)
		return m, errNoTable
	}
	return m, nil
}

// function returns a frame with no line.
func (m *Map) function(index uint32) Frame {
	record := m.funcs[index].record
	if record == 0 {
		return Frame{Function: m.traced.Funcs[index].Name}
	}
	frames := m.table.frames(record, 0)
	f := frames[len(frames)-1]
	f.Line = 0
	return f
}

// site returns the frames of a site, the innermost first.
func (m *Map) site(s rewrite.Site) []Frame {
	if f := m.funcs[s.Func]; f.positions != nil {
		p := f.positions[s.Landmark]
		if frames := m.table.frames(f.record, p.pc); frames[0].File == p.file {
			frames[0].Line = p.line
			return frames
		}
	}
	return []Frame{m.function(s.Func)}
}
