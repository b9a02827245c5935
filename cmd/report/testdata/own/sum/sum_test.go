package sum

import (
	"flag"
	"fmt"
	"testing"
)

var refuse = flag.Bool("refuse", false, "make BenchmarkFlag fail")

var sink int64

type record struct {
	value int64
	_     [7]int64
}

func BenchmarkSum(b *testing.B) {
	for _, n := range []int{64, 65536} {
		b.Run(fmt.Sprint("layout=aos/n=", n), func(b *testing.B) {
			records := make([]record, n)
			for b.Loop() {
				var total int64
				for i := range records {
					total += records[i].value
				}
				sink = total
			}
		})
		b.Run(fmt.Sprint("layout=soa/n=", n), func(b *testing.B) {
			values := make([]int64, n)
			b.ResetTimer()
			for range b.N {
				var total int64
				for _, v := range values {
					total += v
				}
				sink = total
			}
		})
	}
}

func BenchmarkSkips(b *testing.B) { b.Skip("not today") }

func BenchmarkFlag(b *testing.B) {
	if *refuse {
		b.Fatal("refused")
	}
	for b.Loop() {
		sink++
	}
}
