package cachesim

import (
	"encoding/binary"
	"strings"

	"example.com/dodbench/internal/instrument/cachesim/heap"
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

	// These are followed only for the types in the heap, as is hookPages.
	hookMalloc
	hookMallocTiny // where the compiler calls a function for each size
	hookMallocTinyClass
	hookMallocNoScan
	hookMallocScan
	hookGrowSlice
	hookCopySlice
	hookMakeChan
	hookStack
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

	hookMalloc:          {Name: "runtime.mallocgc", Gated: true},
	hookMallocTiny:      {Name: "runtime.mallocgcTinySize", Gated: true, Numbered: true, Optional: true},
	hookMallocTinyClass: {Name: "runtime.mallocgcTinySC", Gated: true, Numbered: true, Optional: true},
	hookMallocNoScan:    {Name: "runtime.mallocgcSmallNoScanSC", Gated: true, Numbered: true, Optional: true},
	hookMallocScan:      {Name: "runtime.mallocgcSmallScanNoHeaderSC", Gated: true, Numbered: true, Optional: true},
	hookGrowSlice:       {Name: "runtime.growslice", Gated: true},
	hookCopySlice:       {Name: "runtime.makeslicecopy", Gated: true, Optional: true},
	hookMakeChan:        {Name: "runtime.makechan", Gated: true},
	hookStack:           {Name: "runtime.stackalloc", Gated: true},
}

// allocatorFuncs has what each of those hooks is to package heap.
var allocatorFuncs = [len(hooks)]heap.Func{
	hookPages: heap.NewSpan, hookGrowSlice: heap.GrowSlice, hookCopySlice: heap.CopySlice,
	hookMakeChan: heap.MakeChan, hookStack: heap.NewStack,
	hookMalloc: heap.Malloc, hookMallocTiny: heap.Malloc, hookMallocTinyClass: heap.Malloc,
	hookMallocNoScan: heap.Malloc, hookMallocScan: heap.Malloc,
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
	if g.types != nil && (hooks[c.hook].Gated || c.hook == hookPages) {
		g.followAllocator(c)
	}
	if g.types != nil && c.hook == hookRunN && !c.exit && g.measuring() {
		g.types.BeginCall()
	}
	switch {
	case hooks[c.hook].Gated:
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
		if g.meter.done {
			g.types = nil
			g.gate.Set(0)
		}
		return again
	}
	return false
}

func (g *guest) followAllocator(c call) {
	frame := heap.Frame{Func: allocatorFuncs[c.hook], Memory: c.memory, G: g.goroutine.Get(), Args: c.args}
	if c.exit {
		g.types.Exit(frame)
	} else {
		g.types.Enter(frame)
	}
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
