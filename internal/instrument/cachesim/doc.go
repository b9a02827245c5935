// Package cachesim counts the cache misses, instructions and mispredictions of
// unmodified Go benchmarks, and finds the lines that cause them, with no
// hardware counters and nothing to install.
//
//	go test -c ──> rewrite ──> wazero ──> meter ──> model
//	 (wasip1)      logs each   runs it    follows   counts the
//	               access                 the timer misses
//
// # Why WebAssembly
//
// Go's WebAssembly port has 8-byte pointers and the usual allocator, so data lies
// as it does natively. Unlike machine code, a module is easy to rewrite and runs on
// every system. The clock and the random source are fake, so the same binary and
// arguments always give the same counts. The price is that there is one thread and
// no assembly, and that instructions are WebAssembly's and not the processor's.
//
// # A run
//
// [Build] compiles a package's tests and has package rewrite add a log to them. Each
// [Program.Run] starts a fresh instance, the guest, which appends its accesses and
// branches to that log. The host drains it in batches into package model: the caches,
// the TLB and the branch predictor.
//
// The host also follows a few functions of package testing and of the runtime, the
// hooks. They tell the meter when the timer runs, and let it change the number of ops.
// The guest is asked for one op, and the meter extends that in rounds until the caches
// are warm. Rounds are sized by the work done and never by time (see plan.go).
//
// For a profile, a ledger keeps the last round's counts by instruction and call stack.
// Package symbolizer turns those into functions and lines, and package explain into
// tables, charts and pprof files.
//
// For types, the host also follows the allocator (package heap), and the meter has a
// follower. The surveyor charges each miss to a field and a class (package usage). In a
// second run, the replayer gives the same accesses to other layouts (package whatif).
//
// # Releases of Go
//
// Hooks, stacks and the function table are internals of the toolchain that built the
// benchmark, which need not be the one that built this program. There is no list of
// releases. Offsets are computed from that toolchain's source, and whatever else is
// assumed is checked in its source or in the binary (see toolchain.go). A failed
// check is an error that names the release and the thing that has changed.
package cachesim
