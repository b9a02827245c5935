package probe

import "fmt"

const lineWords = 64 / 8

// LatencyName names the probe of dependent loads from a working set.
func LatencyName(bytes int) string { return fmt.Sprintf("BenchmarkLatency/bytes=%d", bytes) }

// link makes the first word of each line the index of the next, in one cycle
// through all lines. Their number is a power of two.
//
// The order is that of a congruential generator with a full period. A prefetcher
// finds no stride in it, and unlike a shuffle it can be written front to back.
func link(words []uint64, lineBytes int) {
	stride := uint64(lineBytes / 8)
	lines := uint64(len(words)) / stride
	for line := range lines {
		words[line*stride] = (line*6364136223846793005 + 1442695040888963407) & (lines - 1) * stride
	}
}

//go:noinline
func chase(words []uint64, at uint64, steps int) uint64 {
	for range steps {
		at = words[at]
	}
	return at
}

func (p *Prober) latency(bytes int) (int, float64) {
	const steps, longestWarmUp = 1 << 12, 1 << 17
	words := p.words[:bytes/8]
	link(words, p.line)
	at := chase(words, 0, min(2*bytes/p.line, longestWarmUp))
	return timeSteps(p.plan.SampleTime, 1, steps, func(int) { at = chase(words, at, steps) })
}
