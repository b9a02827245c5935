package scenarios

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
)

// maxEntities keeps every id and row number well inside 32 bits.
const maxEntities = 1 << 30

// A Config selects one input of a scenario.
type Config struct {
	N    int // number of entities
	Seed uint64
	Set  map[string]float64 // parameters by key; the others keep their defaults
}

// A Param is a number that changes a scenario's input for all forms alike.
type Param struct {
	Key               string
	Doc               string // a noun phrase, which also labels a chart's axis
	Unit              string // "%" for a share; otherwise usually empty
	Default, Min, Max float64
	Whole             bool      // only whole numbers are allowed
	Only              []float64 // if set, the only values that are allowed
}

// Check returns an error that names the first value in c that is out of range
// or is not one of params.
func (c Config) Check(params []Param) error {
	if c.N < 0 || c.N > maxEntities {
		return fmt.Errorf("n=%d is out of range: the number of entities goes from 0 to %d", c.N, maxEntities)
	}
	for _, key := range slices.Sorted(maps.Keys(c.Set)) {
		i := slices.IndexFunc(params, func(p Param) bool { return p.Key == key })
		if i < 0 {
			keys := []string{"n"}
			for _, p := range params {
				keys = append(keys, p.Key)
			}
			return fmt.Errorf("there is no parameter %q; there are %s", key, strings.Join(keys, ", "))
		}
		if err := params[i].check(c.Set[key]); err != nil {
			return err
		}
	}
	return nil
}

func (p Param) check(v float64) error {
	if v >= p.Min && v <= p.Max && (!p.Whole || v == math.Trunc(v)) && (p.Only == nil || slices.Contains(p.Only, v)) {
		return nil
	}
	return fmt.Errorf("%s=%s is out of range: %[1]s (%[3]s) is %s", p.Key, strconv.FormatFloat(v, 'f', -1, 64), p.Doc, p.Range())
}

// Range says in words which values are allowed: "a number from 0% to 100%".
func (p Param) Range() string {
	text := func(v float64) string { return strconv.FormatFloat(v, 'f', -1, 64) + p.Unit }
	var only []string
	for _, v := range p.Only {
		only = append(only, text(v))
	}
	switch {
	case only != nil:
		return "one of " + strings.Join(only, ", ")
	case p.Whole:
		return "a whole number from " + text(p.Min) + " to " + text(p.Max)
	}
	return "a number from " + text(p.Min) + " to " + text(p.Max)
}

// value returns what c sets p to, or p's default.
func (c Config) value(p Param) float64 {
	if v, ok := c.Set[p.Key]; ok {
		return v
	}
	return p.Default
}

// shareOf returns percent of n, rounded, and at least 1 unless either is 0.
func shareOf(n int, percent float64) int {
	if n == 0 || percent == 0 {
		return 0
	}
	return max(1, int(math.Round(float64(n)*percent/100)))
}

// roomFor returns a count that is all but never exceeded if each of n entities is
// counted with some chance: the mean and eight standard deviations.
func roomFor(n int, chance float64) int {
	mean := float64(float64(n) * chance)
	return min(n, int(mean+float64(8*math.Sqrt(mean)))+8)
}
