// Package symbolizer turns the sites and stacks of a traced module into Go
// functions and lines.
//
// The runtime's own table gives the line of every call, and the calls that were
// inlined, but on WebAssembly it is too coarse for single accesses. Those come
// from the compiler's listing, by pairing the kth landmark of a function there
// with the kth in the module.
//
// Neither is a stable interface. So the table's layout is computed from the source
// of the toolchain that built the module, and the whole table is checked before any
// of it is used. A site gets its line only if the listing, the module and the table
// agree on it, and otherwise just its function.
package symbolizer

import (
	"fmt"
	"io/fs"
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
	Shown     string `json:"-"`    // File for a reader: relative to the benchmark's module, if it is in that
}

// A Map describes one module. Once it has its listing, it is safe for concurrent use.
type Map struct {
	traced *rewrite.Traced
	table  table
	funcs  []function

	globals map[string]Global // by symbol
}

type function struct {
	name      string
	record    uint64 // in the table, or 0 if it is not there
	frameSize uint64
	outermost bool // a stack is not followed beyond it
	positions []position
}

var (
	notInNames = regexp.MustCompile(`[^\w.]`)

	// Beyond these lies another stack, or only the testing package.
	outermost = []string{
		"runtime.systemstack", "runtime.mcall", "runtime.morestack", "runtime.goexit", "testing.(*B).runN",
	}
)

// New reads the module's function table, given the src folder of the toolchain that
// built it. An error names what was not as expected. Until [Map.AddListing], calls
// have lines and sites have only functions.
func New(traced *rewrite.Traced, goSource fs.FS) (*Map, error) {
	l, err := readLayout(goSource)
	if err != nil {
		return nil, err
	}
	m := &Map{traced: traced, funcs: make([]function, len(traced.Funcs))}
	if m.table, err = findTable(traced.Memory, l); err != nil {
		return nil, err
	}
	named := map[string]bool{}
	for i, record := range m.table.records(len(m.funcs)) {
		if record == 0 {
			continue
		}
		name := m.table.name(record + l.function.nameOff)
		if want := traced.Funcs[i].Name; notInNames.ReplaceAllString(name, "_") != want {
			return nil, fmt.Errorf("the runtime._func of %s has the name %q", want, name)
		}
		if err := m.table.check(record); err != nil {
			return nil, err
		}
		named[name] = true
		m.funcs[i] = function{
			name: name, record: record, frameSize: m.table.frameSize(record),
			outermost: slices.Contains(outermost, name),
		}
	}
	for _, name := range outermost {
		if !named[name] {
			return nil, fmt.Errorf("the function table lacks %s", name)
		}
	}
	return m, nil
}

// AddListing gives lines to the sites of the functions in the output of the compiler's
// -S flag, for any of the module's packages. It returns an error if most of those
// functions are not as in the module. The Map is then still right, but coarse.
func (m *Map) AddListing(listing []byte) error {
	listings := parseListing(listing)
	listed, paired := 0, 0
	m.globals = parseGlobals(listing)
	for i := range m.funcs {
		f := &m.funcs[i]
		for _, l := range listings[f.name] {
			if slices.Equal(l.landmarks, m.traced.Funcs[i].Landmarks) {
				f.positions = l.positions
				m.locateGlobals(l.constants, m.traced.Funcs[i])
			}
		}
		if len(listings[f.name]) > 0 && len(m.traced.Funcs[i].Landmarks) > 0 {
			listed++
		}
		if f.positions != nil {
			paired++
		}
	}
	if 2*paired <= listed {
		return fmt.Errorf("the compiler's listing agrees with the binary in %d of %d functions", paired, listed)
	}
	return nil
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

// Site returns the frames of a site within its own function, the innermost first.
func (m *Map) Site(site uint32) []Frame { return m.site(m.traced.Sites[site]) }
