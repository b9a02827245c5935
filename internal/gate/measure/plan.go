package measure

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"example.com/dodbench/internal/gate"
)

// A Shard is one of Count parts of the benchmarks, from 1. The zero value is all of them.
type Shard struct{ Index, Count int }

// ParseShard reads "2/4".
func ParseShard(text string) (Shard, error) {
	index, count, _ := strings.Cut(text, "/")
	i, err1 := strconv.Atoi(index)
	n, err2 := strconv.Atoi(count)
	if err1 != nil || err2 != nil || i < 1 || i > n {
		return Shard{}, fmt.Errorf("%q is not I/N with I from 1 to N, such as 2/4", text)
	}
	return Shard{i, n}, nil
}

// takes deals the benchmarks out in turn.
func (s Shard) takes(position int) bool { return s.Count == 0 || position%s.Count == s.Index-1 }

// pairPrograms returns the packages of either side, the new side's first.
func pairPrograms(base, next *Side) []pair[*program] {
	var pairs []pair[*program]
	for _, p := range next.programs {
		pairs = append(pairs, pair[*program]{nil, p})
	}
	for _, p := range base.programs {
		isSame := func(q *program) bool { return q.ImportPath == p.ImportPath }
		if at := slices.IndexFunc(next.programs, isSame); at >= 0 {
			pairs[at][0] = p
		} else {
			pairs = append(pairs, pair[*program]{p, nil})
		}
	}
	return pairs
}

// addBenchmarks returns those of a package that this shard must measure. It records the
// rest of the shard's: those that failed or skipped themselves, and those of an identical package.
func (m *comparison) addBenchmarks(programs pair[*program]) []*benchmark {
	var all []*benchmark
	byName := map[string]*benchmark{}
	for side, p := range slices.Backward(programs[:]) {
		for _, name := range p.runnable() {
			if byName[name] == nil {
				byName[name] = &benchmark{pkg: p.ImportPath, name: name}
				all = append(all, byName[name])
			}
			byName[name].programs[side] = p
		}
	}
	dealt := m.deal(byName)
	first, identical := len(m.benchmarks), !m.MeasureIdentical && areIdentical(programs)
	for _, b := range all {
		switch {
		case !dealt[b.name]:
			m.options.Elsewhere = m.options.Elsewhere || m.compares(b) || m.options.First
		case identical && b.programs[0] != nil && b.programs[1] != nil:
			m.options.Identical = append(m.options.Identical, gate.Benchmark{Pkg: b.pkg, Name: b.name})
		default:
			m.benchmarks = append(m.benchmarks, b)
		}
	}
	for side, p := range programs {
		if p != nil {
			m.recordWithoutResult(side, p, dealt)
		}
	}
	return m.benchmarks[first:]
}

// deal returns which of a package's benchmarks are this shard's. Every shard lists all of them, so all deal alike.
func (m *comparison) deal(benchmarks map[string]*benchmark) map[string]bool {
	dealt := map[string]bool{}
	for _, name := range slices.Sorted(maps.Keys(benchmarks)) {
		dealt[name] = m.Shard.takes(m.dealt)
		m.dealt++
	}
	return dealt
}

// recordWithoutResult records the failures and skips of a side. Each goes to the shards that have
// its benchmark or parts of it from the other side, and otherwise to the first.
func (m *comparison) recordWithoutResult(side int, p *program, dealt map[string]bool) {
	isOurs := func(name string) bool {
		var ours, anyones bool
		for other, taken := range dealt {
			if strings.HasPrefix(other+"/", name+"/") || name == "" {
				ours, anyones = ours || taken, true
			}
		}
		return ours || !anyones && m.Shard.takes(0)
	}
	for _, f := range p.failures {
		if isOurs(f.bench) {
			m.counts[side].fail(p.ImportPath, f)
		}
	}
	for _, f := range p.skips {
		if isOurs(f.bench) {
			m.counts[side].skip(p.ImportPath, f)
		}
	}
}

// areIdentical reports whether two programs have the same code, and have read the same files.
func areIdentical(programs pair[*program]) bool {
	older, newer := programs[0], programs[1]
	return older != nil && newer != nil && older.code != "" && older.inputs != "" &&
		older.code == newer.code && older.inputs == newer.inputs
}

// compares reports whether a benchmark gets a verdict. Any other needs only to be in the results.
func (m *comparison) compares(b *benchmark) bool {
	return b.programs[0] != nil && b.programs[1] != nil && !m.options.Settings.Ignores(b.pkg, b.name)
}
