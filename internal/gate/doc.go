// Package gate decides whether benchmarks got worse. It is built to stay quiet on
// unchanged code, and never to pass what it could not judge. docs/gate-method.md gives
// the rules as a user needs them.
//
//	two saved inputs ──────────┐
//	                           ├─> Judge ─> Report ─> output: text, Markdown, JSON, HTML
//	checkout ─> measure ───────┘
//
// [Judge] is a function of two sets of results: it runs nothing and reads no file.
// Package measure makes such sets from two versions of the code, and asks Judge
// between rounds which timings need more samples.
//
// # The way of a row
//
// A [Row] is one unit of one benchmark, old against new. The first step that
// applies gives it its verdict:
//
//	absent.go        one side lacks it, or it failed     added, removed, not judged
//	skips.go         it skipped itself                   skipped, not judged
//	settings.go      a rule ignores it                   ignored
//	rows.go          it restates or explains another     shown
//	mismatch.go      another machine or toolchain        not judged
//	placement.go     placement alone can move it         a floor, or shown
//	counts.go        a count that repeats                held to its limit
//	significance.go  whatever varies                     held to its limit, and tested
//
// # False alarms
//
// Among a hundred unchanged timings, five are expected to differ at p < 0.05. So
// the tests wait until all rows are known, and are corrected together. The price
// is power: a large set needs more samples, and the gate says how many. Where it
// measures by itself, the first samples only name suspects, and fresh samples of
// those few decide.
//
// # False passes
//
// Whatever should have been judged and was not becomes a [Problem], with a cause,
// a place and advice, and has an exit code of its own. That holds for a damaged
// line (unreadable.go), for samples so noisy that they could hide a regression
// (noise.go), and for a comparison in which no row got a verdict (nothing.go).
package gate
