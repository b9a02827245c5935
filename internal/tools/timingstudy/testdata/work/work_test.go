// Package work has ordinary serial benchmarks, whose ops repeat their work as often as a flag says.
package work

import (
	"flag"
	"hash/fnv"
	"sort"
	"strconv"
	"testing"
)

var (
	repeats = flag.Int("repeats", 100, "")
	sink    int
)

func BenchmarkSearch(b *testing.B) {
	sorted := make([]int, 4096)
	for i := range sorted {
		sorted[i] = 3 * i
	}
	key := uint32(1)
	for b.Loop() {
		for range *repeats {
			key = key*1664525 + 1013904223
			sink += sort.SearchInts(sorted, int(key>>18))
		}
	}
}

func BenchmarkHash(b *testing.B) {
	hash, data := fnv.New64a(), make([]byte, 256)
	b.ResetTimer()
	for i := 0; i < b.N; i++ {
		for range *repeats {
			hash.Write(data)
		}
	}
}

func BenchmarkFormat(b *testing.B) {
	var text []byte
	for i := 0; i < b.N; i++ {
		for range *repeats {
			text = strconv.AppendFloat(text[:0], 1234.5678, 'g', -1, 64)
		}
	}
}
