package kernels

import (
	"flag"
	"math/rand/v2"
	"runtime"
	"testing"
)

var (
	earlier = flag.Int("earlier", 0, "objects that are allocated before the pairs")
	holes   = flag.Bool("holes", false, "free every other one of them")
	kept    []*half
)

type half [4]int // of a line

// An op visits pairs of objects at random. A pair takes one line or two.
func BenchmarkPairs(b *testing.B) {
	pairs := make([][2]*half, 8192)
	order := rand.New(rand.NewPCG(1, 2)).Perm(len(pairs))
	kept = make([]*half, *earlier)
	for i := range kept {
		if kept[i] = new(half); *holes && i%2 == 0 {
			kept[i] = nil
		}
	}
	runtime.GC()
	for _, i := range order {
		pairs[i] = [2]*half{new(half), new(half)}
	}
	for b.Loop() {
		for _, pair := range pairs {
			pair[0][0] += pair[1][0]
		}
	}
}
