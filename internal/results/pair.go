package results

// A Match is one benchmark in two sets. Either side is nil if only the other has it.
type Match struct{ Old, New *Entry }

// Pair matches the entries of two sets, in the order of the old one and then of
// those that are only in the new one. Entries match if their keys are equal. Of
// the rest, those match that differ only in GOMAXPROCS, or in that one side names
// no package, provided that leaves no choice.
func Pair(before, after Set) []Match {
	p := pairing{matches: make([]Match, len(before.Entries))}
	for i, e := range before.Entries {
		p.matches[i].Old = e
	}
	// Most runs list the same benchmarks in the same order, and those need no index.
	shorter := min(len(before.Entries), len(after.Entries))
	for p.paired < shorter && before.Entries[p.paired].Key == after.Entries[p.paired].Key {
		p.matches[p.paired].New = after.Entries[p.paired]
		p.paired++
	}
	p.left = after.Entries[p.paired:]
	full := func(e *Entry) string { return e.FullName }
	short := func(e *Entry) string { return e.Name }
	for _, anyPkg := range []bool{false, true} {
		// The middle two are for "sha-256" on one CPU, if its number was taken for GOMAXPROCS.
		for _, names := range [][2]func(*Entry) string{{full, full}, {full, short}, {short, full}, {short, short}} {
			p.match(names[0], names[1], anyPkg)
		}
	}
	for _, e := range p.left {
		p.matches = append(p.matches, Match{New: e})
	}
	return p.matches
}

type pairing struct {
	matches []Match
	left    []*Entry // the new entries without a partner
	paired  int
}

func (p *pairing) match(oldName, newName func(*Entry) string, anyPkg bool) {
	if len(p.left) == 0 || p.paired == len(p.matches) {
		return
	}
	key := func(e *Entry, name string) Key {
		if anyPkg {
			return Key{e.Instrument, "", name}
		}
		return Key{e.Instrument, e.Pkg, name}
	}
	const several = -1
	olds := make(map[Key]int, len(p.matches)-p.paired)
	for i, m := range p.matches {
		if m.New == nil {
			k := key(m.Old, oldName(m.Old))
			if _, seen := olds[k]; seen {
				i = several
			}
			olds[k] = i
		}
	}
	// claims counts the new entries that would match each old one.
	claims, partners := make([]int32, len(p.matches)), make([]int, len(p.left))
	for j, e := range p.left {
		i, ok := olds[key(e, newName(e))]
		if !ok || i == several || anyPkg && e.Pkg != "" && p.matches[i].Old.Pkg != "" {
			partners[j] = several
			continue
		}
		partners[j] = i
		claims[i]++
	}
	var left []*Entry
	for j, e := range p.left {
		if i := partners[j]; i != several && claims[i] == 1 {
			p.matches[i].New = e
			p.paired++
		} else {
			left = append(left, e)
		}
	}
	p.left = left
}
