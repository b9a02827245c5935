package measure

import (
	"cmp"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// A cost is part of a count, and where it arose.
type cost struct {
	function string
	place    string // "file:line", or "" if only the function is known
	text     string // of that line
	amount   float64
	callee   string // the function outside the module through which the line incurs it, if any
}

// A source reads the lines of a module.
type source struct {
	prefix, dir string
	lines       map[string][]string // by file
}

func (s *source) cost(function, file string, line int, callee string, amount float64) cost {
	c := cost{function: function, amount: amount}
	if !strings.HasPrefix(callee, "runtime.") { // the compiler makes such calls, and the line does not show them
		c.callee = callee
	}
	file, own := strings.CutPrefix(file, s.prefix)
	if !own || line < 1 {
		return c
	}
	if s.lines[file] == nil {
		text, _ := os.ReadFile(filepath.Join(s.dir, file)) // without the text, a function's lines count as one
		s.lines[file] = strings.Split(string(text), "\n")
	}
	if c.place = fmt.Sprintf("%s:%d", file, line); line <= len(s.lines[file]) {
		c.text = strings.TrimSpace(s.lines[file][line-1])
	}
	return c
}

// blame says where a count grew most, or returns "". An edit shifts the numbers
// of lines, so a line is known by its function and its text.
func blame(older, newer []cost) string {
	function, share := largestGrowth(older, newer, func(c cost) (string, bool) { return c.function, true })
	if share == 0 {
		return ""
	}
	extent := "mostly"
	if share < 0.5 {
		extent = "partly"
	}
	text, lineShare := largestGrowth(older, newer, func(c cost) (string, bool) { return c.text, c.function == function })
	var worst cost
	for _, c := range newer {
		if c.function == function && c.text == text && c.amount > worst.amount {
			worst = c
		}
	}
	place := worst.place
	if worst.callee != "" {
		place += ", which calls " + shortName(worst.callee)
	}
	switch name := shortName(function); {
	case worst.place == "":
		return extent + " in " + name
	case lineShare < 0.5:
		return fmt.Sprintf("%s in %s, as at %s", extent, name, place)
	}
	return extent + " at " + place
}

// largestGrowth returns the group of costs that grew most, and its share of all that grew.
func largestGrowth(older, newer []cost, group func(cost) (string, bool)) (name string, share float64) {
	grown := map[string]float64{}
	for sign, costs := range map[float64][]cost{-1: older, 1: newer} {
		for _, c := range costs {
			if name, ok := group(c); ok {
				grown[name] += sign * c.amount
			}
		}
	}
	var total float64
	for _, amount := range grown {
		total += max(amount, 0)
	}
	if total == 0 {
		return "", 0
	}
	name = slices.MaxFunc(slices.Sorted(maps.Keys(grown)), func(a, b string) int { return cmp.Compare(grown[a], grown[b]) })
	return name, grown[name] / total
}

var majorVersion = regexp.MustCompile(`/v\d+\.`)

// shortName drops a function's type arguments and the path before its package.
func shortName(function string) string {
	if open, end := strings.IndexByte(function, '['), strings.LastIndexByte(function, ']'); 0 <= open && open < end {
		function = function[:open] + function[end+1:]
	}
	function = majorVersion.ReplaceAllString(function, ".")
	return strings.TrimSuffix(function[strings.LastIndexByte(function, '/')+1:], ".abi0")
}
