package history

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"example.com/dodbench/internal/report/booklet"
	"example.com/dodbench/internal/results"
)

const dateAdvice = "write it as 'date -Iseconds' or 'git log -1 --format=%cI' prints it"

// dateOf returns the date of a file of results, if it has one, and a warning if it has several.
// One that cannot be read is an error, since in the wrong order a loss looks like a gain.
func dateOf(set results.Set) (d date, warnings []string, err error) {
	// "Date:" may be from git log, or an HTTP header that a benchmark printed. So "date:" comes first.
	lines := slices.DeleteFunc(slices.Clone(set.Dates), func(line results.Setting) bool { return line.Key != "date" })
	if len(lines) == 0 {
		lines = set.Dates
	}
	for i, line := range lines {
		next, ok := parseDate(line.Value)
		if !ok {
			return date{}, nil, fmt.Errorf("%v: cannot read the date %q; %s",
				line.Pos, booklet.Shorten(line.Value, 80), dateAdvice)
		}
		if i > 0 && !next.Equal(d.Time) && warnings == nil {
			warnings = []string{fmt.Sprintf("%v: this date is not that of line %d. A file counts as one run, "+
				"at its last date; save each run in a file of its own", line.Pos, lines[i-1].Pos.Line)}
		}
		d = next
	}
	return d, warnings, nil
}

// order sorts the runs by date if all have one. It warns wherever dates do not vouch for the order.
func order(runs []run) (warnings []string) {
	isUndated := func(r run) bool { return r.date.IsZero() }
	byDate := func(a, b run) int { return a.date.Compare(b.date.Time) }
	dated := slices.DeleteFunc(slices.Clone(runs), isUndated)
	switch {
	case len(runs) < 2:
		return nil
	case len(dated) == 0:
		return []string{"no run has a date, so they are in the order given, and by name within a folder"}
	case len(dated) < len(runs):
		warning := runs[slices.IndexFunc(runs, isUndated)].Name + " has no date, so all runs are in the order given"
		if !slices.IsSortedFunc(dated, byDate) {
			warning += ". That goes against the others' dates, so a change may be shown backwards"
		}
		return []string{warning}
	}
	slices.SortStableFunc(runs, byDate)
	for i, later := range runs[1:] {
		if earlier := runs[i]; !earlier.date.surelyBefore(later.date) {
			const doubt = "%s is put before %s, but their dates do not show which came first: " +
				"they are equal, or too close without a time of day and a zone such as +0100"
			warnings = append(warnings, fmt.Sprintf(doubt, earlier.Name, later.Name))
		}
	}
	return warnings
}

// nameOrder compares the names of text files as if they ended at the dot of their extensions. That
// puts v1.2-rc1.txt before v1.2.txt, and that before v1.2.1.txt.
func nameOrder(a, b string) int {
	stem := func(path string) string {
		if hasTextExtension(path) {
			path = strings.TrimSuffix(path, filepath.Ext(path))
		}
		return path + "."
	}
	return naturalOrder(stem(a), stem(b))
}

// naturalOrder puts "v9" before "v10".
func naturalOrder(a, b string) int {
	for a != "" && b != "" {
		restA, restB := strings.TrimLeft(a, "0123456789"), strings.TrimLeft(b, "0123456789")
		if len(restA) == len(a) || len(restB) == len(b) {
			if a[0] != b[0] {
				break
			}
			a, b = a[1:], b[1:]
			continue
		}
		x, y := strings.TrimLeft(a[:len(a)-len(restA)], "0"), strings.TrimLeft(b[:len(b)-len(restB)], "0")
		if order := cmp.Or(cmp.Compare(len(x), len(y)), cmp.Compare(x, y)); order != 0 {
			return order
		}
		a, b = restA, restB
	}
	return cmp.Compare(a, b)
}
