package cachesim

import "testing"

func TestPackingsForgetEarlierAllocations(t *testing.T) {
	misses := func(packing int, args ...string) float64 {
		return simulate(t, Request{Bench: "BenchmarkPairs", Args: args, Ops: 1, WarmUpOps: 1, NoCollector: true, Packing: packing}).L1
	}
	// The list takes a quarter of a line for each pair. A split pair shares its
	// lines with two others, and about one time in twenty L1 still has one.
	const pairs = 8192
	checkNear(t, "among holes", misses(0, "-earlier=40000", "-holes"), 2.25*pairs)
	for _, args := range [][]string{{"-earlier=2"}, {"-earlier=3"}, {"-earlier=40000", "-holes"}} {
		first, second := misses(1, args...), misses(2, args...)
		checkNear(t, "both objects in a line", min(first, second), 1.25*pairs)
		checkNear(t, "split", max(first, second), 2.2*pairs)
	}
}
