package measure

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"os"
	"sync"

	"example.com/dodbench/internal/plumbing/cachedir"
)

// stored has an entry for each version of a package. Those of the working tree are
// kept too, since it is the next base.
//
// A count may depend on what the key lacks, such as the environment. So a stored
// count can clear a benchmark, but any difference from it is counted afresh.
var stored = cachedir.Kind{Name: "counts", Most: 2000}

// A storedCount is a first count, in the form that the cache has it.
type storedCount struct {
	Instrument, Bench string
	Asked, Counted    [2]int // the warm-up and the ops
	Packing           int
	Header            string
	Values            map[string]float64
}

func (s storedCount) key() countKey {
	return countKey{instrument: s.Instrument, bench: s.Bench, window: window{s.Asked[0], s.Asked[1]}, packing: s.Packing}
}

// ownDigest keeps one build of this program from taking the counts of another.
var ownDigest = sync.OnceValue(func() string {
	path, _ := os.Executable()
	return fileDigest(path)
})

// fileDigest returns "" for a file that cannot be read.
func fileDigest(path string) string {
	data, err := os.ReadFile(path)
	if err != nil {
		return ""
	}
	return fmt.Sprintf("%x", sha256.Sum256(data))
}

// cacheKey is nil where the program's counts cannot be told from another's.
func (p *program) cacheKey() []byte {
	if p.code == "" || ownDigest() == "" {
		return nil
	}
	return fmt.Appendf(nil, "%s %s %s %q", ownDigest(), p.code, p.inputs, p.config.args(p.ImportPath, ""))
}

func (p *program) storedCounts() (counts []storedCount) {
	if key := p.cacheKey(); key != nil {
		_ = json.Unmarshal(stored.Load(key), &counts) // an absent entry has none
	}
	return counts
}

// load makes the stored counts known.
func (p *program) load() {
	for _, s := range p.storedCounts() {
		c := count{sample: sample{header: s.Header, ops: s.Counted[1]}, window: window{s.Counted[0], s.Counted[1]}, stored: true}
		for _, unit := range judgedUnits {
			if number, ok := s.Values[unit]; ok {
				c.values = append(c.values, exact(unit, number))
			}
		}
		p.counts[s.key()] = c
	}
}

// store adds the first counts to those that the cache has, as from other shards.
func (p *program) store() {
	if p == nil || p.cacheKey() == nil {
		return
	}
	var counts []storedCount
	for _, s := range p.storedCounts() {
		if _, known := p.counts[s.key()]; !known {
			counts = append(counts, s)
		}
	}
	for key, c := range p.counts {
		if key.variant > 0 || key.whole {
			continue
		}
		values := map[string]float64{}
		for _, v := range c.values {
			values[v.unit] = v.number
		}
		counts = append(counts, storedCount{
			key.instrument, key.bench, [2]int{key.warmUp, key.ops}, [2]int{c.warmUp, c.window.ops}, key.packing, c.header, values,
		})
	}
	if data, err := json.Marshal(counts); err == nil && counts != nil {
		stored.Store(p.cacheKey(), data)
	}
}
