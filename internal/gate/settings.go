package gate

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
)

// The limits where the settings give none.
const (
	DefaultThreshold      = 0.05
	DefaultCountThreshold = 0.01
)

// Settings are a project's limits. The zero value has the defaults.
type Settings struct {
	Limits        // for whatever no rule covers
	file   string // for messages
	rules  []*rule
}

// Limits are thresholds as shares of the old value, and a floor in misses per op. Nil is not set.
type Limits struct{ Threshold, CountThreshold, MissFloor *float64 }

// A rule applies to what all of its patterns match. A later one overrules an earlier one.
type rule struct {
	line           int
	benchmark, pkg *regexp.Regexp // nil matches all
	unit           string         // "" matches all
	Limits
	ignore  *bool
	matched atomic.Bool
}

func (r *rule) matches(m Measurement) bool {
	return (r.unit == "" || r.unit == m.Unit) &&
		(r.pkg == nil || r.pkg.MatchString(m.Pkg)) &&
		(r.benchmark == nil || r.benchmark.MatchString(m.Name))
}

// matching returns the rules for a measurement. One without a unit gets only the rules for all units.
func (s Settings) matching(m Measurement) []*rule {
	var rules []*rule
	for _, r := range s.rules {
		if r.matches(m) {
			r.matched.Store(true)
			rules = append(rules, r)
		}
	}
	return rules
}

func (s Settings) limit(m Measurement, kind Kind) Limit {
	limit, isMisses := Limit{Threshold: DefaultThreshold}, slices.Contains(missUnits, m.Unit)
	if kind == Count {
		limit.Threshold = DefaultCountThreshold
	}
	set := func(field, to *float64, applies bool) {
		if applies && to != nil {
			*field = *to
		}
	}
	apply := func(l Limits, namesUnit bool) {
		// A threshold for all units must not loosen the counts along with the timings.
		set(&limit.Threshold, l.Threshold, kind == Timing || namesUnit)
		set(&limit.Threshold, l.CountThreshold, kind == Count)
		set(&limit.Floor, l.MissFloor, isMisses || namesUnit)
	}
	apply(s.Limits, false)
	for _, r := range s.matching(m) {
		apply(r.Limits, r.unit != "")
	}
	return limit
}

// TimingThreshold returns the threshold for the time of a benchmark. It is infinite if that is ignored.
func (s Settings) TimingThreshold(pkg, name string) float64 {
	m := Measurement{Pkg: pkg, Name: name, Unit: unitTime}
	if s.ignores(m) {
		return math.Inf(1)
	}
	return s.limit(m, Timing).Threshold
}

// setsFloor reports whether the settings give the floor for a measurement of misses.
func (s Settings) setsFloor(m Measurement) bool {
	return s.MissFloor != nil || slices.ContainsFunc(s.matching(m), func(r *rule) bool { return r.MissFloor != nil })
}

// Ignores reports whether the rules ignore all units of a benchmark, whose name
// is without the GOMAXPROCS suffix.
func (s Settings) Ignores(pkg, name string) bool {
	ignores := func(unit string) bool { return s.ignores(Measurement{Pkg: pkg, Name: name, Unit: unit}) }
	// A rule for one unit may take it back from a rule for all.
	keepsItsUnit := func(r *rule) bool { return !ignores(r.unit) }
	return ignores("") && !slices.ContainsFunc(s.rules, keepsItsUnit)
}

func (s Settings) ignores(m Measurement) bool {
	for _, r := range slices.Backward(s.matching(m)) {
		if r.ignore != nil {
			return *r.ignore
		}
	}
	return false
}

// asksFor reports whether a rule sets a limit for a measurement by its unit.
func (s Settings) asksFor(m Measurement) bool {
	return slices.ContainsFunc(s.matching(m), func(r *rule) bool { return r.unit != "" && r.Limits != Limits{} })
}

// lineNaming returns the line of the last rule that names a measurement's unit, or 0.
func (s Settings) lineNaming(m Measurement) int {
	for _, r := range slices.Backward(s.matching(m)) {
		if r.unit != "" {
			return r.line
		}
	}
	return 0
}

// unused returns a sentence for each rule that has matched nothing so far.
func (s Settings) unused() []string {
	var notes []string
	for _, r := range s.rules {
		if r.matched.Load() {
			continue
		}
		var parts []string
		if r.benchmark != nil {
			parts = append(parts, "benchmark "+r.benchmark.String())
		}
		if r.pkg != nil {
			parts = append(parts, "package "+r.pkg.String())
		}
		if r.unit != "" {
			parts = append(parts, "unit "+r.unit)
		}
		notes = append(notes, fmt.Sprintf("%s:%d: the rule for %s matches nothing.",
			s.file, r.line, strings.Join(parts, ", ")))
	}
	return notes
}

// ParseThreshold reads "5%" or "5" as 0.05. It refuses a bare fraction, which could mean either.
func ParseThreshold(text string) (float64, error) {
	digits, marked := strings.CutSuffix(strings.TrimSpace(text), "%")
	v, err := parseAmount(digits)
	if err != nil {
		return 0, fmt.Errorf("%q is not a percentage such as 5%%", text)
	}
	if !marked && v > 0 && v < 1 {
		return 0, fmt.Errorf("%q could mean %.6g%% or %.6g%%; write one of them", text, v, v*100)
	}
	return v / 100, nil
}

// parseAmount reads a finite number that is not negative.
func parseAmount(text string) (float64, error) {
	const largest = 1e15
	if v, err := strconv.ParseFloat(strings.TrimSpace(text), 64); err == nil && v >= 0 && v < largest {
		return v, nil
	}
	return 0, fmt.Errorf("%q is not a number of 0 or more", text)
}
