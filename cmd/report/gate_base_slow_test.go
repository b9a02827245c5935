//go:build slow

package main

import (
	"context"
	"encoding/json"
	"io"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"example.com/dodbench/internal/cli"
	"example.com/dodbench/internal/gate"
	"example.com/dodbench/internal/testutil/filetest"
	"example.com/dodbench/internal/testutil/gittest"
)

const kernels = `package game; import "runtime"
// REMARKS
type body struct {
	pos float32
	// FIELDS
	vel float32
	_   [56]byte
}

var kept *[3]int

func move(bodies []body) {
	for i := range bodies {
		bodies[i].pos += bodies[i].vel
	}
}

//go:noinline
func sum(n int) (total int) {
	for i := range n /* MORE */ {
		total += i * i
	}
	return total
}

func litter() {
	for range 7 {
		kept = new([3]int)
	}
	// ALLOCATION
}

type node struct {
	value int
	_     [40]byte
}

var spare []*node

type half [4]int // of a line

var spareHalves []*half

// halves returns pairs that take one line each or two. One more object before them swaps that.
func halves() (all [][2]*half) {
	all = make([][2]*half, 4096)
	runtime.GC()
	for range 1000 {
		spareHalves = append(spareHalves, new(half))
	}
	// HALF
	for i := range all {
		all[i*1237%len(all)] = [2]*half{new(half), new(half)}
	}
	return all
}

// row returns objects that lie side by side, unless they fall into holes.
func row() (all []*half) {
	// HOLES
	runtime.GC()
	for range 4096 {
		all = append(all, new(half))
	}
	return all
}

// nodes returns about as many as L1 holds.
func nodes() (all []*node) {
	// SETUP
	for range 585 {
		all = append(all, new(node))
	}
	return all
}
`

const kernelBenchmarks = `package game

import (
	"os"
	"runtime"
	"testing"
	"time"
)

//go:noinline
func steady(n int) (total int) { for i := range n { total ^= i }; return total }

func BenchmarkMove(b *testing.B) { bodies := make([]body, 4096); for b.Loop() { move(bodies) } }
func BenchmarkSum(b *testing.B) { for range b.N { sum(5000) } }
func BenchmarkLitter(b *testing.B) { for b.Loop() { litter() } }
func BenchmarkNodes(b *testing.B) { all := nodes(); for b.Loop() { for _, n := range all { n.value++ } } }
func BenchmarkHalves(b *testing.B) { all := halves(); for b.Loop() { for _, p := range all { p[0][0] += p[1][0] } } }
func BenchmarkRow(b *testing.B) { all := row(); for b.Loop() { for _, h := range all { h[0]++ } } }
func BenchmarkGone(b *testing.B) { for b.Loop() { sum(10) } }

func BenchmarkSmallMap(b *testing.B) {
	// SETUP
	m := map[int]int{}
	for i := range 14 { m[i] = i }
	for b.Loop() { for i := range 14 { m[i]++ } }
}

func BenchmarkNative(b *testing.B) {
	if runtime.GOARCH == "wasm" { b.Fatal("needs a real system") }
	for b.Loop() { steady(1000) }
}

func BenchmarkWaits(b *testing.B) {
	text, _ := os.ReadFile("testdata/pause")
	pause, err := time.ParseDuration(string(text))
	if err != nil { b.Fatal(err) }
	for b.Loop() { steady(1 << 20); time.Sleep(pause) }
}
`

// editedGame moves into a package whose working tree has three regressions that
// counts show, one that only time shows, and some harmless edits.
func editedGame(t *testing.T) {
	t.Helper()
	repo := gittest.New(t, filetest.Files{
		"go code/go.mod": "module example.com/m\n\ngo 1.24\n", "go code/game/game.go": kernels,
		"go code/game/game_test.go": kernelBenchmarks, "go code/game/testdata/pause": "1ms",
	})
	edit := strings.NewReplacer(
		"// REMARKS", "// One.\n// Two.\n// Three.", "// FIELDS", "_ [64]byte", "/* MORE */", "+ n/50", "// ALLOCATION", "kept = new([3]int)",
		"// SETUP", "for i := range 37 { spare = append(spare, &node{value: len(map[int]int{i: i})}) }", "BenchmarkGone", "BenchmarkCome",
		"// HALF", "spareHalves = append(spareHalves, new(half))",
		"// HOLES", "for range 9000 { spareHalves = append(spareHalves, new(half), new(half)); spareHalves[len(spareHalves)-1] = nil }")
	filetest.Files{
		"game.go": edit.Replace(kernels), "game_test.go": edit.Replace(kernelBenchmarks), "testdata/pause": "100ms",
	}.Write(t, filepath.Join(repo, "go code", "game"))
	t.Chdir(filepath.Join(repo, "go code", "game"))
}

// regressions returns a line for each, and the rest of a JSON report as text.
func regressions(t *testing.T, report string) (lines, rest string) {
	t.Helper()
	var parsed struct {
		Measurements []struct{ Benchmark, Unit, Verdict, Note, Why string }
		Problems     []struct{ Message string }
		Notes        []string
	}
	if err := json.Unmarshal([]byte(report), &parsed); err != nil {
		t.Fatalf("%v\n%s", err, report)
	}
	for _, m := range parsed.Measurements {
		if m.Verdict == string(gate.Regressed) {
			lines += m.Benchmark + " " + m.Unit + ": " + m.Why + "\n"
		} else if m.Verdict == string(gate.Shown) {
			rest += m.Benchmark + " " + m.Unit + ": " + m.Note + "\n"
		}
	}
	for _, p := range parsed.Problems {
		rest += p.Message + "\n"
	}
	return lines, rest + strings.Join(parsed.Notes, "\n")
}

func mustMatch(t *testing.T, text string, patterns ...string) {
	t.Helper()
	for _, pattern := range patterns {
		if !regexp.MustCompile("(?m)" + pattern).MatchString(text) {
			t.Errorf("no %q in:\n%s", pattern, text)
		}
	}
}

func TestGateWithBaseCountsAndSaysWhy(t *testing.T) {
	editedGame(t)
	saved := t.TempDir()
	code, report := gateWithBase(t.Context(), t, io.Discard, "--base", "main", "--counts-only", "--format=json", "--save", saved)
	lines, rest := regressions(t, report)
	mustMatch(t, lines,
		`^BenchmarkMove L1-misses/op: misses per op \+100%, mostly at game/game.go:16; body grew from 64 to 128 bytes, and pos and vel are now on different lines$`,
		`^BenchmarkSum wasm-instructions/op: instructions per op \+2(\.\d)?%, mostly in game.sum$`,
		`^BenchmarkLitter allocs/op: allocations per op \+14%, mostly at game/game.go:\d+$`)
	mustMatch(t, rest, `^BenchmarkWaits took .* Without --counts-only`)
	mustMatch(t, rest, `BenchmarkGone.* is missing from the working tree`, `simulator could not run BenchmarkNative: .*needs a real system`, `on one thread`)
	if code != gate.ExitRegressed || regexp.MustCompile(`Nodes|SmallMap|Native|Waits|Halves|Row`).MatchString(lines) {
		t.Errorf("exit code %d, want 1 and no false alarm:\n%s", code, lines)
	}

	_, report = gateWithBase(t.Context(), t, io.Discard, filepath.Join(saved, "old.txt"), filepath.Join(saved, "new.txt"), "--format=json")
	if again, _ := regressions(t, report); again != regexp.MustCompile(`: .*`).ReplaceAllString(lines, ": ") {
		t.Errorf("the saved samples give:\n%swant those of:\n%s", again, lines)
	}
	for want, args := range map[int][]string{gate.ExitNotJudged: nil, gate.ExitPassed: {"--allow-missing"}} {
		if code, report := gateWithBase(t.Context(), t, io.Discard, append(args, "--base=main", "--counts-only", "--bench=Nodes|Gone")...); code != want {
			t.Errorf("%v: exit code %d, want %d\n%s", args, code, want, report)
		}
	}
}

func TestGateWithBaseNamesTheStructThatGrew(t *testing.T) {
	const shop = `package shop

import "testing"

type Order struct {
	Note [6]int64
	Price int64
	// FIELDS
	Tax int64
}

func BenchmarkTotal(b *testing.B) {
	orders, total := make([]Order, 4096), int64(0)
	for b.Loop() {
		for i := range orders {
			total += orders[i].Price + orders[i].Tax
		}
	}
	orders[0].Tax = total
}
`
	repo := gittest.New(t, filetest.Files{"go.mod": "module example.com/shop\n\ngo 1.24\n", "shop_test.go": shop})
	filetest.Write(t, filepath.Join(repo, "shop_test.go"), strings.Replace(shop, "// FIELDS", "Coupon int64", 1))
	t.Chdir(repo)
	_, report := gateWithBase(t.Context(), t, io.Discard, "--base", "main", "--counts-only", "--format=json")
	lines, _ := regressions(t, report)
	mustMatch(t, lines, `^BenchmarkTotal L1-misses/op: misses per op \+1\d%, mostly at shop_test.go:16; `+
		`Order grew from 64 to 72 bytes, and Price and Tax are now on different lines$`)
}

func TestGateWithBaseTimesWhatNoCountShows(t *testing.T) {
	editedGame(t)
	code, report := gateWithBase(t.Context(), t, io.Discard, "--base=main", "--bench=Waits", "--benchtime=1ms", "--format=json")
	if lines, rest := regressions(t, report); code != gate.ExitRegressed || lines != "BenchmarkWaits ns/op: \n" {
		t.Errorf("exit code %d, want 1 for the time alone:\n%s%s", code, lines, rest)
	}
}

// An interrupter cancels a command when it prints a word.
type interrupter struct {
	word   string
	cancel func()
}

func (i interrupter) Write(p []byte) (int, error) {
	if strings.Contains(string(p), i.word) {
		i.cancel()
	}
	return len(p), nil
}

func TestGateWithBaseCleansUpAfterAnInterrupt(t *testing.T) {
	editedGame(t)
	for _, word := range []string{"Building main", "counting", "timing"} {
		ctx, cancel := context.WithCancel(t.Context())
		if code, report := gateWithBase(ctx, t, interrupter{word, cancel}, "--base=main", "--bench=Nodes"); code != cli.Interrupted || report != "" {
			t.Errorf("at %q: exit code %d\n%s", word, code, report)
		}
		cancel()
	}
}
