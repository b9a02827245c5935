package results

import (
	"bufio"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/perf/benchfmt"
)

// neverRan is the fault of the line that go test prints for a skip in a later repeat.
const neverRan = "the benchmark ran 0 times"

// parse reads a line that starts with a name, or says why it is no result. The
// result is good until the next call. Pending are the entries not yet in the set.
func (t *text) parse(line string, pos Pos, pending []*Entry) (_ *benchfmt.Result, fault string) {
	if len(line)+len(" \n") >= bufio.MaxScanTokenSize {
		return nil, "the line is too long for a result"
	}
	// The parser is fed a line at a time, and must not come to an end. With the space,
	// a name alone is an error too, so each line gives exactly one record.
	t.parserInput.Reset(line + " \n")
	t.parser.Scan()
	result, ok := t.parser.Result().(*benchfmt.Result)
	if !ok {
		return nil, t.parser.Result().(*benchfmt.SyntaxError).Msg
	}
	_, lastUnit := asWritten(result.Values[len(result.Values)-1])
	switch {
	case result.Iters < 1:
		return nil, neverRan
	case pos == t.openLine && t.isHalfAUnit(lastUnit, pending):
		return nil, fmt.Sprintf("the unit %s is incomplete", head(lastUnit))
	}
	return result, ""
}

// asWritten undoes benchfmt's change of ns to sec, which it makes for every value but zero.
func asWritten(v benchfmt.Value) (number float64, unit string) {
	if v.OrigUnit != "" {
		return v.OrigValue, v.OrigUnit
	}
	return v.Value, v.Unit
}

// isHalfAUnit tells a text that stops in mid-unit from one that only lacks its last
// line end: the unit is new, and is the start of one that is known.
func (t *text) isHalfAUnit(unit string, pending []*Entry) bool {
	known := append([]string{"ns/op", "B/op", "allocs/op", "MB/s"}, t.declared...)
	for _, e := range slices.Concat(t.set.Entries, pending) {
		for _, m := range e.Metrics {
			known = append(known, m.Unit)
		}
	}
	continues := func(whole string) bool { return strings.HasPrefix(whole, unit) }
	return !slices.Contains(known, unit) && slices.ContainsFunc(known, continues)
}

// record adds a sample to the section.
func (s *stream) record(result *benchfmt.Result, pos Pos) {
	name := "Benchmark" + string(result.Name)
	e := s.byName[name]
	if e == nil {
		if s.byName == nil {
			s.byName = map[string]*Entry{}
		}
		e = &Entry{Key: Key{FullName: name}, Pos: pos, Config: s.config, Ops: result.Iters}
		s.byName[name], s.entries = e, append(s.entries, e)
	}
	e.Samples++
	e.noteConfig(s.config)
	for _, v := range result.Values {
		number, unit := asWritten(v)
		if fault := faultOf(number, unit); fault != "" {
			written := strconv.FormatFloat(number, 'g', -1, 64)
			s.badValues = append(s.badValues, BadValue{pos, e.Key, unit, written})
			s.text.warn(pos, written+" "+head(unit)+" "+fault)
		} else {
			e.add(unit, number)
		}
	}
	s.text.set.config, s.lastResult = s.config, pos.Line
	s.crash, s.sawPass, s.betweenPackages = nil, false, false
	s.forgetLog()
}
