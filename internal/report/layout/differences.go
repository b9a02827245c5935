package layout

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"example.com/dodbench/internal/instrument/cachesim"
)

// Describe returns the misses and the types of a simulation that was asked for them, with no proposals or verdict.
func Describe(r cachesim.Result) Benchmark {
	s := subject{result: r}
	s.describe()
	return s.finish()
}

// Differences says how the types whose misses rose most have changed between two versions of a benchmark,
// such as "Order grew from 64 to 72 bytes, and Price and Tax are now on different lines". It has
// a clause for each such type, the worst first, and none for one whose layout is as it was.
func Differences(before, after Benchmark, lineSize int) (clauses []string) {
	const leastShare = 0.2 // of the rise in the benchmark's misses
	type version struct{ older, newer Type }
	var risen []version
	for _, newer := range after.Types {
		isSame := func(t Type) bool { return t.Name == newer.Name && t.Package == newer.Package }
		i := slices.IndexFunc(before.Types, isSame)
		if i >= 0 && newer.L1-before.Types[i].L1 > leastShare*max(after.L1-before.L1, 0) {
			risen = append(risen, version{before.Types[i], newer})
		}
	}
	rise := func(v version) float64 { return v.newer.L1 - v.older.L1 }
	slices.SortStableFunc(risen, func(a, b version) int { return cmp.Compare(rise(b), rise(a)) })
	for _, v := range risen {
		if clause := difference(v.older, v.newer, lineSize); clause != "" {
			clauses = append(clauses, clause)
		}
	}
	return clauses
}

func difference(older, newer Type, lineSize int) string {
	name := cmp.Or(newer.Declared, newer.Name)
	var changes []string
	if newer.Size > older.Size {
		changes = append(changes, fmt.Sprintf("grew from %d to %d bytes", older.Size, newer.Size))
	}
	if newer.Held == Objects && (older.Held == OneSlice || older.Held == Slices) {
		changes = append(changes, fmt.Sprintf("went from %s to %s", older.Held, newer.Held))
	}
	if newer.Conflict-older.Conflict > (newer.L1-older.L1)/2 {
		changes = append(changes, "now collides in the sets of the cache")
	}
	pair := separated(older, newer, lineSize)
	switch {
	case pair != "" && changes != nil:
		return fmt.Sprintf("%s %s, and %s are now on different lines", name, strings.Join(changes, " and "), pair)
	case pair != "":
		return fmt.Sprintf("%s of %s are now on different lines", pair, name)
	case changes != nil:
		return name + " " + strings.Join(changes, " and ")
	}
	return ""
}

// separated names the busiest two fields that are used together, and shared a line but no longer do, or returns "".
func separated(older, newer Type, lineSize int) (pair string) {
	shareALine := func(a, b Field) bool { return a.Offset/lineSize == b.Offset/lineSize }
	was := map[string]Field{}
	for _, f := range older.Fields {
		was[f.Name] = f
	}
	var busiest float64
	for _, group := range newer.Groups {
		fields := slices.DeleteFunc(slices.Clone(newer.Fields), func(f Field) bool {
			_, existed := was[f.Name]
			return !existed || !slices.Contains(group, f.Name)
		})
		for i, a := range fields {
			for _, b := range fields[i+1:] {
				uses := min(a.Reads+a.Writes, b.Reads+b.Writes)
				if uses > busiest && shareALine(was[a.Name], was[b.Name]) && !shareALine(a, b) {
					busiest, pair = uses, a.Name+" and "+b.Name
				}
			}
		}
	}
	return pair
}
