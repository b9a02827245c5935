package kernels

import (
	"flag"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"testing"
)

var (
	sink  int
	lines int // read from a file by TestMain
	scale = flag.Int("scale", 1, "multiplies the lines that an op touches")
)

func TestMain(m *testing.M) {
	flag.Parse()
	text, err := os.ReadFile("testdata/lines.txt")
	if err != nil {
		panic(err)
	}
	lines, _ = strconv.Atoi(strings.TrimSpace(string(text)))
	lines *= *scale
	os.Exit(m.Run())
}

type line [8]int

func touch(data []line) {
	for i := range data {
		data[i][0]++
	}
}

// setUp misses far more often than an op does.
func setUp() []line {
	touch(make([]line, 16*lines))
	return make([]line, lines)
}

// In every style, an op touches 8 bytes in each of the lines.
func BenchmarkStyle(b *testing.B) {
	b.Run("loop", func(b *testing.B) {
		data := setUp()
		for b.Loop() {
			touch(data)
		}
		if data[0][0] != b.N {
			b.Fatalf("b.N is %d after %d ops", b.N, data[0][0])
		}
		touch(setUp())
	})
	b.Run("loop paused", func(b *testing.B) {
		data, other := setUp(), setUp()
		for b.Loop() {
			b.StopTimer()
			touch(other)
			b.StartTimer()
			touch(data)
		}
	})
	b.Run("N/reset", func(b *testing.B) {
		data := setUp()
		b.ResetTimer()
		for range b.N {
			touch(data)
		}
	})
	b.Run("N/no reset", func(b *testing.B) {
		data := setUp()
		for range b.N {
			touch(data)
		}
	})
	b.Run("N/paused", func(b *testing.B) {
		b.StopTimer()
		data, other := setUp(), setUp()
		for range b.N {
			touch(other)
			b.StartTimer()
			touch(data)
			b.StopTimer()
		}
	})
	b.Run("parallel (a|b)", func(b *testing.B) {
		data := setUp()
		b.ResetTimer()
		b.RunParallel(func(pb *testing.PB) {
			for pb.Next() {
				touch(data)
			}
		})
	})
	b.Run("temp file", func(b *testing.B) {
		if err := os.WriteFile(filepath.Join(b.TempDir(), "f"), nil, 0o600); err != nil {
			b.Fatal(err)
		}
		data := setUp()
		for b.Loop() {
			touch(data)
			runtime.Gosched()
		}
	})
}

// One op in 64 touches the lines.
func BenchmarkPeriodic(b *testing.B) {
	data := make([]line, lines)
	for op := 1; b.Loop(); op++ {
		if op%64 == 0 {
			touch(data)
		}
	}
}

// An op touches one random line of 4 MiB, so the last level fills slowly.
func BenchmarkScattered(b *testing.B) {
	data, random := make([]line, 1<<16), rand.NewPCG(1, 2)
	for b.Loop() {
		data[random.Uint64()%(1<<16)][0]++
	}
}

// An op touches the next line of 64 MiB, so no line comes back in time.
func BenchmarkStream(b *testing.B) {
	data := make([]line, 1<<20)
	for op := 0; b.Loop(); op++ {
		data[op%len(data)][0]++
	}
}

// An op does much work in L1, and reads the next line of 1 MiB of input.
func BenchmarkTrickle(b *testing.B) {
	hot, input := make([]line, 64), make([]line, 1<<14)
	for op := 0; b.Loop(); op++ {
		for range 64 {
			touch(hot)
		}
		hot[0][1] += input[op%len(input)][0]
	}
}

func BenchmarkResident(b *testing.B) {
	data := make([]line, 64)
	for b.Loop() {
		touch(data)
	}
}

func descend(data []line) {
	if len(data) > 0 {
		descend(data[1:])
		data[0][0]++
	}
}

// All accesses come while calls return, with no loop between them.
func BenchmarkRecursive(b *testing.B) {
	data := make([]line, lines)
	for b.Loop() {
		descend(data)
	}
}

var latest *[512]line

// The allocator clears the 512 lines, once it is reusing memory.
func BenchmarkAllocate(b *testing.B) {
	hot := make([]line, 16)
	for b.Loop() {
		latest = new([512]line)
		for range 1024 {
			touch(hot)
		}
	}
}

// The collector, map order and the global random source all take part.
func BenchmarkGarbage(b *testing.B) {
	kept := map[int][]byte{}
	for b.Loop() {
		kept[rand.IntN(64)] = make([]byte, 4096)
		for _, v := range kept {
			v[0]++
			break
		}
	}
}
