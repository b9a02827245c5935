package probe

//go:generate go run ./internal/gen -out stream_amd64.s

import (
	"fmt"
	"math"
	"runtime"
	"slices"

	"example.com/dodbench/soa/simd"
)

// A Stream is a pass over columns that does nothing but move them, with the
// widest instructions that the vector kernels use. The JSON names are part of
// the stored format.
type Stream struct {
	Read    int `json:"read"`    // columns that are only read
	Updated int `json:"updated"` // columns that are read and written back
	Bytes   int `json:"bytes"`   // of all columns together
	Cores   int `json:"cores"`   // each has its own part of the rows

	// A pass takes four cache lines of each column in turn, unless one of these
	// is set. Which pattern is fastest depends on the machine and the size.

	// Woven lays those blocks side by side, which makes them one sequence of
	// addresses, and prefetches a page ahead.
	Woven bool `json:"woven,omitempty"`
	// ByLine takes one line of each column and prefetches four ahead, as a kernel does.
	ByLine bool `json:"byLine,omitempty"`
}

// Reading is the stream that only reads.
func Reading(bytes, cores int) Stream { return Stream{Read: 4, Bytes: bytes, Cores: cores} }

// Updating is the stream that writes back all that it reads.
func Updating(bytes, cores int) Stream { return Stream{Updated: 4, Bytes: bytes, Cores: cores} }

// Ceilings returns the streams that move what a kernel does, which reads some
// bytes of each of n entities and updates others. The fastest is its ceiling.
func Ceilings(read, updated float64, n, cores int) []Stream {
	const fieldBytes = 4
	total := read + updated
	columns := min(math.Ceil(total/fieldBytes), maxColumns)
	s := Stream{Updated: int(math.Round(columns * updated / total)), Bytes: int(math.Ceil(total * float64(n))), Cores: cores}
	s.Read = int(columns) - s.Updated
	woven, byLine := s, s
	woven.Woven, byLine.ByLine = true, true
	return []Stream{s, woven, byLine}
}

const (
	maxColumns = 64
	blockBytes = 256 // what a pass takes of one column before it turns to the next
	lineBytes  = 64  // and what it takes by line
	pageBytes  = 4096
)

func (s Stream) valid() bool {
	return min(s.Read, s.Updated) >= 0 && max(s.Read, s.Updated) <= maxColumns && s.columns() > 0 &&
		s.Bytes > 0 && s.Bytes <= 1<<40 && s.Cores >= 1 && s.Cores <= 1<<12 && (!s.Woven || !s.ByLine)
}

// Name returns the name of the probe's benchmark.
func (s Stream) Name() string {
	pattern := fmt.Sprintf("woven=%t", s.Woven)
	if s.ByLine {
		pattern += "/byline=true"
	}
	return fmt.Sprintf("BenchmarkStream/read=%d/updated=%d/%s/cores=%d/bytes=%d", s.Read, s.Updated, pattern, s.Cores, s.Bytes)
}

func (s Stream) columns() int { return s.Read + s.Updated }

// A walk is one core's part of a stream, as the assembly reads it.
type walk struct {
	blocks, read, updated        int
	block, columnStep, blockStep int // in bytes
	passVector                   func(words *uint64, blocks, read, updated, columnStep, blockStep int)
}

func (s Stream) walk() walk {
	w := walk{read: s.Read, updated: s.Updated, block: blockBytes, passVector: passBlocks}
	if s.ByLine {
		w.block, w.passVector = lineBytes, passLines
	}
	w.blocks = max(1, s.Bytes/(s.Cores*s.columns()*w.block))
	if s.Woven {
		w.columnStep, w.blockStep, w.passVector = w.block, s.columns()*w.block, passWoven
	} else if w.columnStep, w.blockStep = w.blocks*w.block, w.block; w.columnStep >= pageBytes {
		w.columnStep = wholePages(w.columnStep) + 5*lineBytes // so that the columns start in different cache sets
	}
	return w
}

func wholePages(bytes int) int { return (bytes + pageBytes - 1) / pageBytes * pageBytes }

// span returns the bytes from the walk's first to its last.
func (w walk) span() int {
	return (w.blocks-1)*w.blockStep + (w.read+w.updated-1)*w.columnStep + w.block
}

// partBytes leaves a page between the cores, so that none prefetches another's lines.
func (s Stream) partBytes() int { return wholePages(s.walk().span()) + pageBytes }

func (s Stream) room() int { return s.Cores * s.partBytes() }

func (p *Prober) bandwidth(s Stream) (int, float64) {
	w, part := s.walk(), s.partBytes()/8
	moved := w.blocks * w.block * (s.Read + 2*s.Updated)
	passes := max(1, (1<<20)/moved)
	sampleTime := p.plan.SampleTime
	if slices.Contains(p.plan.Ceilings, s) {
		sampleTime = max(sampleTime, p.plan.CeilingTime)
	}
	ops, ns := timeSteps(sampleTime, s.Cores, passes, func(core int) {
		words := p.words[core*part:][:w.span()/8]
		for range passes {
			w.pass(words)
		}
	})
	return ops, float64(moved*s.Cores) / ns
}

var useVectors = simd.Path() != "go"

// pass adds 1 to every word of the updated columns. The words cover w.span.
func (w *walk) pass(words []uint64) {
	if useVectors {
		w.passVector(&words[0], w.blocks, w.read, w.updated, w.columnStep, w.blockStep)
	} else {
		w.passGo(words)
	}
}

func (w *walk) passGo(words []uint64) {
	var sum uint64
	for block := range w.blocks {
		for column := range w.read + w.updated {
			at := (block*w.blockStep + column*w.columnStep) / 8
			for end := at + w.block/8; at < end; at += lineWords {
				if l := (*[lineWords]uint64)(words[at:]); column < w.read {
					sum += (l[0] + l[1] + l[2] + l[3]) ^ (l[4] + l[5] + l[6] + l[7])
				} else {
					l[0], l[1], l[2], l[3], l[4], l[5], l[6], l[7] = l[0]+1, l[1]+1, l[2]+1, l[3]+1, l[4]+1, l[5]+1, l[6]+1, l[7]+1
				}
			}
		}
	}
	runtime.KeepAlive(sum) // or the reads would be optimized away
}
