package cachesim

import (
	"encoding/binary"
	"strings"

	"example.com/dodbench/internal/instrument/cachesim/rewrite"
	"example.com/dodbench/internal/testbin"
)

// A hookID is a method of testing.B, or a function of the runtime, that the host follows.
type hookID int

const (
	hookBenchmark hookID = iota // run1() bool: true for a benchmark that has a result
	hookRunN                    // runN(n): one call of the benchmark function
	hookLoop                    // loopSlowPath(): b.Loop starts, or has used up its ops
	hookStart
	hookStop
	hookReset
	hookPages   // mheap.alloc(pages): the allocator takes more memory
	hookSlot    // mcache.nextFree(class): it looks for room for a small object
	hookCollect // runtime.GC()
)

var hooks = [...]rewrite.Hook{
	hookBenchmark: {Name: "testing.__B_.run1"},
	hookRunN:      {Name: "testing.__B_.runN"},
	hookLoop:      {Name: "testing.__B_.loopSlowPath", Optional: true},
	hookStart:     {Name: "testing.__B_.StartTimer"},
	hookStop:      {Name: "testing.__B_.StopTimer"},
	hookReset:     {Name: "testing.__B_.ResetTimer"},
	hookPages:     {Name: "runtime.__mheap_.alloc"},
	hookSlot:      {Name: "runtime.__mcache_.nextFree"},
	hookCollect:   {Name: "runtime.GC"},
}

// hookDeclarations are what the host takes for granted when it reads and writes the
// arguments and results of unexported hooks. A binary has their names, but not their types.
var hookDeclarations = []declaration{
	{"testing/benchmark.go", "func (b *B) run1() bool {"},
	{"testing/benchmark.go", "func (b *B) runN(n int) {"},
	{"testing/benchmark.go", "func (b *B) loopSlowPath() bool {"},
	{"runtime/mheap.go", "func (h *mheap) alloc(npages uintptr,"},
	{"runtime/mheap.go", "type spanClass uint8"},
	{"runtime/malloc.go", "func (c *mcache) nextFree(spc spanClass) ("},
}

// A call is the entry to a hooked method, or the exit from it.
type call struct {
	hook   hookID
	exit   bool
	memory []byte
	args   uint64 // address of the receiver; the next word is an argument or a result
}

func (c call) word(addr uint64) uint64 { return binary.LittleEndian.Uint64(c.memory[addr:]) }
func (c call) setWord(addr, v uint64)  { binary.LittleEndian.PutUint64(c.memory[addr:], v) }

// A frame is a benchmark in progress.
type frame struct {
	name     string
	b        uint64 // address of its testing.B
	finished int    // len(guest.finished) when it began
}

func (g *guest) measuring() bool {
	return len(g.running) > 0 && g.running[len(g.running)-1].name == g.target
}

// hook reports whether the function is to be skipped on entry, or called again on exit.
func (g *guest) hook(c call) bool {
	switch {
	case c.hook == hookSlot || c.hook == hookCollect:
		return g.heap.hook(c)
	case c.hook == hookBenchmark && c.exit:
		g.endBenchmark(c.memory[c.args+8] != 0)
	case c.hook == hookBenchmark:
		g.beginBenchmark(c.word(c.args))
	case g.measuring():
		again, err := g.meter.hook(c, g.running[len(g.running)-1].b)
		if err != nil {
			panic(abort{err})
		}
		g.callLimit.Set(g.meter.callLimit())
		return again
	}
	return false
}

func (g *guest) beginBenchmark(b uint64) {
	if n := len(g.running); n > 0 && g.running[n-1].b == b {
		return // entered again on a larger stack
	}
	// With -test.v, the name has just been printed. A benchmark started by
	// testing.Benchmark has none.
	name := strings.TrimSuffix(g.output.lastWrite(), "\n")
	if !strings.HasPrefix(name, "Benchmark") {
		name = "testing.Benchmark"
	}
	g.running = append(g.running, frame{name: name, b: b, finished: len(g.finished)})
	g.output.reset()
	g.restartDeadline()
}

func (g *guest) endBenchmark(hasResult bool) {
	f := g.running[len(g.running)-1]
	g.running = g.running[:len(g.running)-1]
	verdict := g.output.lastWrite()
	log := strings.TrimSuffix(g.output.String(), verdict)
	switch {
	case !strings.HasPrefix(f.name, "Benchmark"):
	case hasResult:
		g.finished = append(g.finished, testbin.Benchmark{Name: f.name})
	case strings.HasPrefix(verdict, "--- SKIP: "+f.name+"\n"):
		g.finished = append(g.finished, testbin.Benchmark{Name: f.name, Err: skipError(log)})
	case strings.HasPrefix(verdict, "--- FAIL: "+f.name+"\n") && !anyFailed(g.finished[f.finished:]):
		g.finished = append(g.finished, testbin.Benchmark{Name: f.name, Err: failError(log)})
	}
	g.output.reset()
	g.restartDeadline()
}
