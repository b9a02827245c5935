// Package twin has benchmarks of the same names as those of package sum.
package twin

import (
	"flag"
	"testing"
)

var _ = flag.Bool("refuse", false, "do nothing")

var sink uint64

func spin(steps int) func(*testing.B) {
	return func(b *testing.B) {
		for b.Loop() {
			x := sink
			for range steps {
				x = x*x + 1
			}
			sink = x
		}
	}
}

func BenchmarkSum(b *testing.B) {
	b.Run("layout=aos/n=64", spin(1000))
	b.Run("layout=soa/n=64", spin(8000))
}
