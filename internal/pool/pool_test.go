package pool

import (
	"os"
	"os/exec"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"
)

func TestEveryPartRunsOnce(t *testing.T) {
	for _, threads := range []int{1, 4} {
		before := runtime.GOMAXPROCS(threads)
		p := New(4)
		counts := make([]int, 4)
		for round := range 4000 {
			p.Run(1+round%4, func(part int) { counts[part]++ })
		}
		p.Close()
		runtime.GOMAXPROCS(before)
		if want := []int{4000, 3000, 2000, 1000}; !slices.Equal(counts, want) {
			t.Errorf("on %d threads the parts ran %v times, want %v", threads, counts, want)
		}
	}
}

func TestSleepingWorkerWakes(t *testing.T) {
	p := New(2)
	defer p.Close()
	for range 3 {
		for !p.helpers[0].asleep.Load() {
			time.Sleep(time.Millisecond)
		}
		started := make(chan struct{})
		p.Run(2, func(part int) {
			if part == 1 {
				close(started)
				return
			}
			select {
			case <-started:
			case <-time.After(time.Minute):
				t.Error("the worker did not start its part")
			}
		})
	}
}

func TestPanicReachesTheCaller(t *testing.T) {
	p := New(3)
	defer p.Close()
	for bad := range 3 {
		ran := make([]bool, 3)
		func() {
			defer func() {
				if got := recover(); got != "broken" {
					t.Errorf("part %d: recovered %v, want its panic", bad, got)
				}
			}()
			p.Run(3, func(part int) {
				ran[part] = true
				if part == bad {
					panic("broken")
				}
			})
		}()
		if slices.Contains(ran, false) {
			t.Errorf("after a panic in part %d, the parts that ran are %v", bad, ran)
		}
	}
}

func TestCrashShowsThePartsStack(t *testing.T) {
	const child = "POOL_TEST_CRASH"
	if os.Getenv(child) != "" {
		New(2).Run(2, faultyPart)
		return
	}
	cmd := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$")
	cmd.Env = append(cmd.Environ(), child+"=1")
	output, err := cmd.CombinedOutput()
	if err == nil || !strings.Contains(string(output), "pool.faultyPart") || !strings.Contains(string(output), "panic: broken") {
		t.Errorf("want a crash that names the panic and its function; got %v:\n%s", err, output)
	}
}

func faultyPart(part int) {
	if part == 1 {
		panic("broken")
	}
}

func TestRunDoesNotAllocate(t *testing.T) {
	p := New(2)
	defer p.Close()
	job := func(int) {}
	if allocs := testing.AllocsPerRun(1000, func() { p.Run(2, job) }); allocs != 0 {
		t.Errorf("Run allocates %v times", allocs)
	}
}

func TestParts(t *testing.T) {
	p := New(4)
	for n, want := range map[int]int{0: 1, 199: 1, 200: 2, 399: 3, 5000: 4} {
		if got := p.Parts(n, 100); got != want {
			t.Errorf("Parts(%d, 100) = %d, want %d", n, got, want)
		}
	}
	p.Close()
	if got := p.Parts(5000, 100); got != 1 {
		t.Errorf("a closed pool cuts into %d parts, want 1", got)
	}
}

func TestSpansTileTheRows(t *testing.T) {
	for _, n := range []int{0, 1, 63, 64, 65, 1000, 4096} {
		for parts := 1; parts <= 7; parts++ {
			next := 0
			for part := range parts {
				lo, hi := Span(n, parts, part)
				if lo != next || hi < lo || hi%64 != 0 && hi != n {
					t.Fatalf("Span(%d, %d, %d) = [%d, %d) after row %d", n, parts, part, lo, hi, next)
				}
				next = hi
			}
			if next != n {
				t.Fatalf("%d parts cover %d of %d rows", parts, next, n)
			}
		}
	}
}
