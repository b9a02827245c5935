package plots

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"example.com/dodbench/internal/plumbing/group"
	"example.com/dodbench/internal/report/booklet"
	"example.com/dodbench/internal/results"
	"example.com/dodbench/internal/results/names"
)

// A member is a benchmark and the coordinates in its name.
type member struct {
	*results.Entry
	parts []names.Part
}

// A family is benchmarks that belong on the same charts. All have the same keys.
type family struct {
	title   string
	members []member
}

// families groups the benchmarks of one package by function and by the keys in
// their names. Those that would be alone share a chart.
func families(entries []*results.Entry) []family {
	severalProcs := slices.ContainsFunc(entries, func(e *results.Entry) bool { return e.Procs != entries[0].Procs })
	function := func(e *results.Entry) string {
		name, _, _ := strings.Cut(e.Name, "/")
		return name
	}
	newMember := func(e *results.Entry, parts ...names.Part) member {
		if severalProcs {
			parts = append(parts, names.Part{Key: "GOMAXPROCS", Value: strconv.Itoa(e.Procs)})
		}
		return member{e, parts}
	}
	var all []family
	var alone []member
	for _, siblings := range group.By(entries, function) {
		if !slices.ContainsFunc(siblings, func(e *results.Entry) bool { return e.Name != siblings[0].Name }) {
			for _, e := range siblings {
				alone = append(alone, newMember(e, names.Part{Value: booklet.Name(e.Name)}))
			}
			continue
		}
		title := booklet.Name(function(siblings[0]))
		members := make([]member, len(siblings))
		for i, e := range siblings {
			_, sub, _ := strings.Cut(e.Name, "/")
			members[i] = newMember(e, names.Split(sub)...)
		}
		groups := group.By(members, keysOf)
		if slices.ContainsFunc(groups, func(g []member) bool { return len(g) == 1 }) && len(members) <= mostRows {
			// Names too unlike to line up are still best seen together.
			for i, m := range members {
				members[i] = newMember(m.Entry, names.Part{Value: booklet.Name(m.Name)})
			}
			groups = [][]member{members}
		}
		for _, g := range groups {
			if len(g) == 1 {
				alone = append(alone, newMember(g[0].Entry, names.Part{Value: booklet.Name(g[0].Name)}))
			} else {
				all = append(all, family{title, g})
			}
		}
	}
	if len(alone) > 0 {
		title := "Benchmarks"
		if len(all) > 0 {
			title = "Other benchmarks"
		}
		all = append(all, family{title, alone})
	}
	return all
}

func keysOf(m member) string {
	var keys strings.Builder
	for _, p := range m.parts {
		keys.WriteString(p.Key + "/")
	}
	return keys.String()
}

// A dimension is a position in the names of a family.
type dimension struct {
	index  int
	key    string
	values map[string]int // each one's rank in order of appearance
	wordy  bool           // a legend has no room for its key
	axis   *names.Axis    // nil unless the values are numbers
}

// A layout gives each dimension its job.
type layout struct {
	fixed  []dimension // the same in every name
	x      *dimension  // nil for rows
	within []dimension // tell lines or rows apart
	facets []dimension // tell charts apart
}

// The most that one chart shows.
const (
	mostLines = 8
	mostRows  = 30
)

// newLayout puts the numeric dimension with the most values on the x axis, as
// many of the others as fit into each chart, and makes a chart for each
// combination of the rest.
func newLayout(members []member) layout {
	var l layout
	var varying []dimension
	for i, p := range members[0].parts {
		d := dimension{index: i, key: p.Key, values: map[string]int{}}
		var values []string
		for _, m := range members {
			v := m.parts[i].Value
			if _, seen := d.values[v]; !seen {
				d.values[v], values = len(values), append(values, v)
				d.wordy = d.wordy || len(p.Key)+len(v) > 36
			}
		}
		if len(values) == 1 {
			l.fixed = append(l.fixed, d)
			continue
		}
		if d.axis = names.NewAxis(values); d.axis != nil && (l.x == nil || len(values) > len(l.x.values)) {
			l.x = &d
		}
		varying = append(varying, d)
	}
	// Two values make a poor curve, unless rows would be too many. So do names that never share a line.
	others := func(x *dimension) []dimension {
		return slices.DeleteFunc(slices.Clone(varying), func(d dimension) bool { return d.index == x.index })
	}
	if l.x != nil && (len(l.x.values) == 2 && len(members) <= mostRows || 3*combinations(members, others(l.x)) > 2*len(members)) {
		l.x = nil
	}
	if l.x == nil {
		l.within = varying
		for len(l.within) > 1 && len(members)/combinations(members, l.facets) > mostRows && len(members)/combinations(members, varying[:len(l.facets)+1]) >= 4 {
			l.facets, l.within = varying[:len(l.facets)+1], l.within[1:]
		}
		return l
	}
	// What is compared is usually a word, such as an algorithm, so words go first.
	rest := others(l.x)
	slices.SortStableFunc(rest, func(a, b dimension) int { return cmp.Compare(rank(a), rank(b)) })
	for _, d := range rest {
		if len(l.within) == 0 || combinations(members, append(l.within, d)) <= mostLines {
			l.within = append(l.within, d)
		} else {
			l.facets = append(l.facets, d)
		}
	}
	return l
}

func rank(d dimension) int {
	switch {
	case len(d.values) > 2*mostLines:
		return 2
	case d.axis != nil:
		return 1
	}
	return 0
}

func combinations(members []member, dimensions []dimension) int {
	seen := map[string]bool{}
	for _, m := range members {
		seen[m.label(dimensions)] = true
	}
	return len(seen)
}

// label writes a member's coordinates in some dimensions.
func (m member) label(dimensions []dimension) string {
	words := make([]string, len(dimensions))
	for i, d := range dimensions {
		words[i] = m.parts[d.index].String()
	}
	return strings.Join(words, " ")
}
