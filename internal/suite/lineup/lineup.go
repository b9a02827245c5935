package lineup

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"

	"example.com/dodbench/internal/plumbing/group"
	"example.com/dodbench/internal/suite"
)

// ByFunction is the key that stands for the name of a benchmark's function, as in benchstat.
const ByFunction = ".name"

// A Benchmark is one to be given a place.
type Benchmark struct {
	Package string
	Name    string // in full, without the GOMAXPROCS suffix
	Procs   int    // one more dimension, if it is not the same in all
}

// Plan compares the values of a key, or what the names suggest if by is empty. It has
// a case for each benchmark, in the same order. It is an error if no name has the key.
func Plan(benchmarks []Benchmark, by string) (suite.Plan, error) {
	members := newMembers(benchmarks)
	if err := checkKey(members, by); err != nil {
		return suite.Plan{}, err
	}
	var contests, alone []contest
	for _, family := range group.By(members, member.shape) {
		for _, c := range contestsIn(family, by) {
			if len(c.sides) > 1 {
				contests = append(contests, c)
			} else {
				alone = append(alone, c)
			}
		}
	}
	if by == "" || by == ByFunction {
		alone = joinSiblings(alone, by)
	}
	contests = append(contests, alone...)
	slices.SortFunc(contests, func(a, b contest) int { return cmp.Compare(a.first().index, b.first().index) })
	return newPlan(contests, len(members)), nil
}

func checkKey(members []member, by string) error {
	keys := map[string]bool{ByFunction: true}
	for _, m := range members {
		for _, p := range m.parts {
			keys[p.Key] = true
		}
	}
	if by == "" || keys[by] {
		return nil
	}
	delete(keys, "")
	const most = 20
	known := slices.Sorted(maps.Keys(keys))
	return fmt.Errorf("no benchmark has the key %q in its name; choose from %q, or leave out --by",
		by, known[:min(len(known), most)])
}

// A contest is the benchmarks that become one scenario.
type contest struct {
	function string // what its functions are called together
	words    string // the coordinates that all share and that are no numbers: "/type=f32"
	by       string
	sides    []side // the baseline first
}

// A side is the benchmarks that become one form.
type side struct {
	name    string
	members []member
	numeric []dimension // where their points differ
}

func (c contest) first() member { return c.sides[0].members[0] }

// contestsIn splits a family by the words in its names that are not compared.
func contestsIn(family []member, by string) []contest {
	dimensions := dimensionsOf(family)
	rivals := compared(dimensions, by)
	var words, numeric []dimension
	for i, d := range dimensions {
		switch {
		case i == rivals:
		case d.numeric():
			numeric = append(numeric, d)
		default:
			words = append(words, d)
		}
	}
	sideOf := func(m member) string { return m.function }
	if by = ""; rivals >= 0 {
		by, sideOf = dimensions[rivals].key, func(m member) string { return cmp.Or(m.parts[rivals].Value, `""`) }
	}
	var contests []contest
	for _, members := range group.By(family, func(m member) string { return m.label(words) }) {
		c := contest{function: members[0].function, words: members[0].label(words), by: by}
		for _, same := range group.By(members, sideOf) {
			c.sides = append(c.sides, side{sideOf(same[0]), same, numeric})
		}
		if len(c.sides) == 1 && rivals >= 0 { // this value alone goes with these words
			c.words, c.by = c.words+members[0].label(dimensions[rivals:rivals+1]), ""
			c.sides[0].name = c.function
		}
		contests = append(contests, c)
	}
	return contests
}

// firstWord matches "Sum" in "SumAoS", "JSON" in "JSON_fast", and "Ao" in "AoS".
var firstWord = regexp.MustCompile(`^\p{Lu}*[^\p{Lu}\d_]*`)

// joinSiblings makes rivals of the functions of a package whose sub-benchmarks are named
// alike. Unless functions were asked for, those that share a first word keep to themselves.
func joinSiblings(alone []contest, by string) []contest {
	var joined []contest
	for _, siblings := range group.By(alone, contest.likeness) {
		var others []contest
		for _, kin := range group.By(siblings, func(c contest) string { return firstWord.FindString(c.function) }) {
			if len(kin) > 1 && by != ByFunction {
				joined = append(joined, join(kin))
			} else {
				others = append(others, kin...)
			}
		}
		if len(others) > 0 {
			joined = append(joined, join(others))
		}
	}
	return joined
}

// likeness is equal for contests that have the same words, and numbers of the same meaning.
func (c contest) likeness() [3]string {
	numeric := c.sides[0].numeric
	meaning := fmt.Sprint(sizeAmong(numeric))
	for _, d := range numeric {
		meaning += fmt.Sprint("/", d.index, d.name())
	}
	return [3]string{c.first().Package, c.words, meaning}
}

func join(siblings []contest) contest {
	joined := contest{function: siblings[0].function, words: siblings[0].words}
	switch {
	case len(siblings) == 2:
		joined.function += " and " + siblings[1].function
	case len(siblings) > 2:
		joined.function += " and its siblings"
	}
	for _, c := range siblings {
		joined.sides = append(joined.sides, c.sides[0])
	}
	return joined
}
