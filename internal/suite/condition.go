package suite

import "slices"

// A Condition is a way to time a form other than tick after tick in a plain build.
// It is a key in a case's name, as in BenchmarkHealth/form=dod/n=1024/between=4, but
// leaves the scenario's input as it is.
type Condition string

// The conditions, in the order of the report.
const (
	// InFrame has untimed work between the ticks. Its value is the MiB of data that the work touches.
	InFrame Condition = "between"
	// Optimized has the benchmarks built with the run's own profiles. Its value is 1.
	Optimized Condition = "pgo"
	// Collection makes one op a whole collection of the heap, in place of a tick. Its value is 1.
	Collection Condition = "collect"
)

// Conditions returns them all.
func Conditions() []Condition { return []Condition{InFrame, Optimized, Collection} }

// IsCondition reports whether the setting of one of the suite's cases is a condition, and no part of the input.
func (s Setting) IsCondition() bool { return slices.Contains(Conditions(), Condition(s.Key)) }

// Under returns the case that times the same form and input under a condition. No other instrument sees it.
func (c Case) Under(condition Condition, value float64) Case {
	under := Case{Scenario: c.Scenario, Form: c.Form, Point: c.Point, Entities: c.Entities}
	under.Set = append(slices.Clone(c.Set), Setting{string(condition), value})
	if condition != Collection {
		under.Ticks = c.Ticks
	}
	return under
}

// Condition returns the one that a case is under and its value, or "". A key in
// the name of anyone else's benchmark is never one.
func (c Case) Condition() (Condition, float64) {
	if i := slices.IndexFunc(c.Set, Setting.IsCondition); i >= 0 && c.Benchmark == "" {
		return Condition(c.Set[i].Key), c.Set[i].Value
	}
	return "", 0
}

// Input returns a point of the suite without its condition.
func (p Point) Input() Point {
	p.Set = slices.DeleteFunc(slices.Clone(p.Set), Setting.IsCondition)
	return p
}
