// Package layout says which types and fields cause a benchmark's cache misses,
// what other layouts would gain, and whether that is worth the work.
//
//	simulate with types ──> usage ──> candidates ──> replay ──> proposals ──> replay on the others
//	time natively, probe the machine ──> prices ──> verdict ───────┘
//
// The simulator does the counting (packages heap, usage and whatif below cachesim). This
// package chooses what to replay, keeps what gains, and puts it in words. Every output is
// made from a [Report]. Counts are simulated and per op, and sizes and offsets are bytes
// on a 64-bit system.
//
// Misses are exact and time is not. So proposals are ranked by fixed prices for each
// kind of miss, the same on every machine, and time is only ever given as a range (see
// [Prices]). The one thing that timing decides is that a gain is too small to propose.
package layout
