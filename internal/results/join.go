package results

import (
	"maps"
	"strings"
)

// FileKey is the key by which [Join] tells the same benchmark in several sets apart.
const FileKey = "file"

// Join returns the results of several sets, which must not be used afterwards. Samples of
// two sets are never pooled, since they may be of different code: if any benchmark is in
// more than one, every name gains the label of its set, as in "BenchmarkSum/file=old.txt".
func Join(sets []Set, labels []string) Set {
	var joined Reader
	joined.set.units = map[string]Unit{}
	labeled := overlap(sets)
	for i, s := range sets {
		for _, e := range s.Entries {
			if labeled {
				name := e.Name + "/" + FileKey + "=" + labels[i]
				e.Name, e.FullName = name, name+strings.TrimPrefix(e.FullName, e.Name)
			}
		}
		joined.merge(s.Entries)
		all := &joined.set
		all.Failures, all.Warnings = append(all.Failures, s.Failures...), append(all.Warnings, s.Warnings...)
		all.BadValues, all.BadLines = append(all.BadValues, s.BadValues...), append(all.BadLines, s.BadLines...)
		all.Skips = append(all.Skips, s.Skips...)
		maps.Copy(all.units, s.units)
	}
	return joined.Set()
}

// overlap ignores GOMAXPROCS, which differs between machines.
func overlap(sets []Set) bool {
	setOf := map[Key]int{}
	for i, s := range sets {
		for _, e := range s.Entries {
			key := Key{e.Instrument, e.Pkg, e.Name}
			if earlier, seen := setOf[key]; seen && earlier != i {
				return true
			}
			setOf[key] = i
		}
	}
	return false
}
