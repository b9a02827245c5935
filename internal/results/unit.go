package results

import (
	"cmp"
	"math"
	"strings"

	"golang.org/x/perf/benchfmt"
	"golang.org/x/perf/benchunit"
)

// A Direction says which values of a unit are better.
type Direction int

// The directions.
const (
	Unknown Direction = iota
	Lower
	Higher
)

// A Unit is what "Unit" lines say about one.
type Unit struct {
	Better Direction
	Exact  bool // the same input gives the same value
}

// goUnits holds the directions of the units that package testing prints, after tidying.
var goUnits = map[string]Direction{"sec/op": Lower, "B/op": Lower, "allocs/op": Lower, "B/s": Higher}

// tidy makes a line about sec/op hold for ns/op too, as it does in benchstat.
func tidy(unit string) string {
	_, tidied := benchunit.Tidy(1, unit)
	return tidied
}

// Unit returns what the text declares about a unit, or else what holds for Go's own units.
func (s Set) Unit(unit string) Unit { return UnitOf(unit, s) }

// UnitOf is Unit for several sets. The last one that gives a direction decides it.
func UnitOf(unit string, sets ...Set) Unit {
	unit = tidy(unit)
	u := Unit{Better: goUnits[unit]}
	for _, s := range sets {
		declared := s.units[unit]
		u = Unit{cmp.Or(declared.Better, u.Better), declared.Exact || u.Exact}
	}
	return u
}

// RenameUnit gives a unit, with its values, a name that no other unit of the set has.
func (s *Set) RenameUnit(from, to string) {
	if u, ok := s.units[tidy(from)]; ok {
		s.units[tidy(to)] = u
	}
	for _, e := range s.Entries {
		if i := e.index(from); i >= 0 {
			e.Metrics[i].Unit = to
			if e.byUnit != nil {
				delete(e.byUnit, from)
				e.byUnit[to] = i
			}
		}
	}
}

// declareUnit reads a "Unit" line. A later line overrules an earlier one, where one
// benchfmt.Reader for both would refuse it.
func (r *Reader) declareUnit(line string) {
	for parser := benchfmt.NewReader(strings.NewReader(line), ""); parser.Scan(); {
		fact, ok := parser.Result().(*benchfmt.UnitMetadata)
		if !ok {
			continue
		}
		if r.set.units == nil {
			r.set.units = map[string]Unit{}
		}
		u := r.set.units[fact.Unit]
		switch fact.Key + "=" + fact.Value {
		case "better=lower":
			u.Better = Lower
		case "better=higher":
			u.Better = Higher
		case "assume=exact", "assume=nothing":
			u.Exact = fact.Value == "exact"
		}
		r.set.units[fact.Unit], r.declared = u, append(r.declared, fact.OrigUnit)
	}
}

// seconds holds the units of time.
var seconds = map[string]float64{"ns": 1e-9, "us": 1e-6, "µs": 1e-6, "ms": 1e-3, "s": 1, "sec": 1}

// faultOf says why a number is no measurement, or returns "".
func faultOf(number float64, unit string) string {
	if math.IsNaN(number) || math.IsInf(number, 0) {
		return "is not a measurement"
	}
	quantity, per, _ := strings.Cut(unit, "/")
	// A user's own "skew-ns" may be a difference or a date. The suite's "p99-ns/tick" is a duration.
	if per == "tick" {
		quantity = quantity[strings.LastIndex(quantity, "-")+1:]
	}
	// The shortest is far below an empty loop's time for each of a billion items.
	const shortest, longest = 1e-30, 365 * 24 * 3600
	scale, isTime := seconds[quantity]
	if possible := number == 0 || number*scale >= shortest && number*scale <= longest; isTime && !possible {
		return "is not a possible time"
	}
	return ""
}

// Declaration returns the "Unit" line that says this of a unit, or "" if there is nothing to say.
func (u Unit) Declaration(name string) string {
	words := map[Direction]string{Lower: " better=lower", Higher: " better=higher"}[u.Better]
	if u.Exact {
		words += " assume=exact"
	}
	if words == "" {
		return ""
	}
	return "Unit " + name + words + "\n"
}
