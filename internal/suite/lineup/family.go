package lineup

import (
	"cmp"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"example.com/dodbench/internal/plumbing/group"
	"example.com/dodbench/internal/results/names"
)

// A member is a benchmark and the coordinates in its name.
type member struct {
	Benchmark
	index    int    // in the caller's list
	function string // without "Benchmark"
	parts    []names.Part
}

// trailingSize finds the size in a function's own name, such as "Query_100_000".
var trailingSize = regexp.MustCompile(`^(.+?)_(\d[\d_]*[kKM]?)$`)

func newMembers(benchmarks []Benchmark) []member {
	severalProcs := slices.ContainsFunc(benchmarks, func(b Benchmark) bool { return b.Procs != benchmarks[0].Procs })
	members := make([]member, len(benchmarks))
	for i, b := range benchmarks {
		function, sub, _ := strings.Cut(b.Name, "/")
		m := member{Benchmark: b, index: i, function: cmp.Or(strings.TrimLeft(strings.TrimPrefix(function, "Benchmark"), "_"), function)}
		if match := trailingSize.FindStringSubmatch(m.function); match != nil {
			m.function, m.parts = match[1], []names.Part{{Value: match[2]}}
		}
		m.parts = append(m.parts, names.Split(sub)...)
		if severalProcs {
			m.parts = append(m.parts, names.Part{Key: "GOMAXPROCS", Value: strconv.Itoa(b.Procs)})
		}
		members[i] = m
	}
	return members
}

// A shape is what the names of a family have in common.
type shape struct{ pkg, function, keys string }

func (m member) shape() shape {
	var keys strings.Builder
	for _, p := range m.parts {
		keys.WriteString(p.Key + "/")
	}
	return shape{m.Package, m.function, keys.String()}
}

// label writes a member's coordinates in some dimensions.
func (m member) label(dimensions []dimension) string {
	var label strings.Builder
	for _, d := range dimensions {
		label.WriteString("/" + m.parts[d.index].String())
	}
	return label.String()
}

// A dimension is a position in the names of a family.
type dimension struct {
	index  int
	key    string
	varies bool
	axis   *names.Axis // nil unless each value holds a number
	counts bool        // those could be numbers of elements
}

func dimensionsOf(family []member) []dimension {
	dimensions := make([]dimension, len(family[0].parts))
	for i, p := range family[0].parts {
		var values []string
		for _, same := range group.By(family, func(m member) string { return m.parts[i].Value }) {
			values = append(values, same[0].parts[i].Value)
		}
		axis := names.NewAxis(values)
		dimensions[i] = dimension{i, p.Key, len(values) > 1, axis, axis != nil && areCounts(axis)}
	}
	return dimensions
}

// sizeWord matches what people call the amount of work in an op.
var sizeWord = regexp.MustCompile(
	`(?i)^(num_?)?(n|size|len|length|count|elem(ent)?s|items|entities|entries|rows|keys|bytes)$`)

// numeric is true of "64" and "size-64". In "v2" and "int64" the number is part of a word.
func (d dimension) numeric() bool {
	return d.axis != nil && (d.axis.Word == "" || sizeWord.MatchString(d.axis.Word))
}

// name returns what the benchmarks call a numeric dimension, or "".
func (d dimension) name() string { return cmp.Or(d.key, d.axis.Word) }

func areCounts(axis *names.Axis) bool {
	for value, number := range axis.At {
		label := axis.Label[value]
		shareOrTime := strings.ContainsAny(label[len(label)-1:], "%xsh") && !strings.HasSuffix(label, "bytes")
		if shareOrTime || number < 0 || number > math.MaxInt32 || number != math.Trunc(number) {
			return false
		}
	}
	return true
}

// sizeAmong returns the index of the numeric dimension that is the size, or -1.
// A number without a name is one only if there is no other like it.
func sizeAmong(numeric []dimension) int {
	if i := slices.IndexFunc(numeric, func(d dimension) bool { return sizeWord.MatchString(d.name()) && d.counts }); i >= 0 {
		return i
	}
	unnamed := func(d dimension) bool { return d.name() == "" }
	if i := slices.IndexFunc(numeric, unnamed); i >= 0 && numeric[i].counts && !slices.ContainsFunc(numeric[i+1:], unnamed) {
		return i
	}
	return -1
}

// compared returns the index of the dimension whose values are rivals, or -1.
func compared(dimensions []dimension, by string) int {
	if by != "" {
		return slices.IndexFunc(dimensions, func(d dimension) bool { return d.key == by && d.varies })
	}
	best := -1
	for i, d := range dimensions {
		if d.varies && !d.numeric() && (best < 0 || d.outranks(dimensions[best])) {
			best = i
		}
	}
	return best
}

// outranks reports whether d is more likely to be what was meant to be compared than
// an earlier dimension. Of keys that is the first, and of bare words the last: the siblings.
func (d dimension) outranks(earlier dimension) bool {
	if d.describesInput() != earlier.describesInput() {
		return earlier.describesInput()
	}
	return earlier.key == ""
}

// describesInput is true of "size=small" and "workers-8".
func (d dimension) describesInput() bool { return sizeWord.MatchString(d.key) || d.axis != nil }
