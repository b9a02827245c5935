package callgrind

import (
	"fmt"
	"math"
	"regexp"
	"strings"
	"sync"
	"testing"
	"time"

	"example.com/dodbench/internal/instrument"
	"example.com/dodbench/internal/instrument/cachesim"
	"example.com/dodbench/internal/testbin"
	"example.com/dodbench/internal/testbin/gotool"
)

// The simulator's fixture is a module of its own, with a benchmark in every style.
func fixture(t *testing.T) []gotool.Package {
	t.Helper()
	if err := Installed(); err != nil {
		t.Skip(err)
	}
	pkgs, err := gotool.Packages(t.Context(), "../cachesim/testdata", "", "./kernels")
	if err != nil {
		t.Fatal(err)
	}
	return pkgs
}

func TestProgram(t *testing.T) {
	prog, err := Instrument{}.Build(t.Context(), fixture(t)[0])
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = prog.Close() })
	run := func(name string, timeout time.Duration) (instrument.Result, error) {
		return prog.Count(t.Context(), instrument.Request{Bench: name, Geometry: cachesim.DefaultGeometry(), Timeout: timeout})
	}

	found, err := prog.List(t.Context(), testbin.Selection{Pattern: "Style/N"})
	if got, want := fmt.Sprint(found), "[{BenchmarkStyle/N/reset <nil>} {BenchmarkStyle/N/no_reset <nil>} {BenchmarkStyle/N/paused <nil>}]"; err != nil || got != want {
		t.Errorf("listed %v (%v), want %v", got, err, want)
	}
	// Set-up and pauses touch 16 times the lines of an op, so counting them would show.
	// The bounds leave room for the scheduler, which goes by the clock and may add
	// some hundreds of misses to any round.
	const lines = 4096
	var group sync.WaitGroup
	for _, style := range []string{"loop_paused", "N/no_reset", "parallel_(a|b)"} {
		group.Go(func() {
			r, err := run("BenchmarkStyle/"+style, time.Minute)
			misses, instructions := r.PerOp(UnitL1)/lines, r.PerOp(UnitInstructions)/lines
			if err != nil || math.Abs(misses-1) > 0.05 || r.PerOp(UnitLL) > 0.05*lines || instructions < 3 || instructions > 10 {
				t.Errorf("%s: %v (%v), want an L1 miss and a few instructions for each of %d lines, and no cold misses", style, r, err, lines)
			}
		})
	}
	for name, cause := range map[string]string{"Bad/skip": "no runway", "Bad/once": "does not grow with b.N", "Bad/late": "wrong sum"} {
		group.Go(func() {
			if r, err := run("Benchmark"+name, time.Minute); err == nil || !strings.Contains(err.Error(), cause) {
				t.Errorf("%s: %v (%v), want an error with %q", name, r, err, cause)
			}
		})
	}
	group.Go(func() {
		r, err := prog.Count(t.Context(), instrument.Request{Bench: "BenchmarkStyle/loop", Geometry: cachesim.DefaultGeometry(), WarmUpOps: 5, Ops: 3})
		if err != nil || r.WarmUpOps != 5 || r.Ops != 3 || math.Round(3*r.PerOp(UnitL1)/lines) != 3 {
			t.Errorf("3 ops after 5 gave %+v (%v)", r, err)
		}
	})
	group.Wait()
	if _, err := run("BenchmarkSpin", 50*time.Millisecond); err == nil || !strings.Contains(err.Error(), "did not end within 50ms") {
		t.Errorf("an endless benchmark gave %v", err)
	}
}

func TestJobGoesOnAfterAFailure(t *testing.T) {
	var results, messages strings.Builder
	job := instrument.Job{Instrument: Instrument{}, Pattern: "Bad/fatal|Style/^loop$", Results: &results, Messages: &messages}
	job.Args, job.Geometry = []string{"-scale=2"}, cachesim.DefaultGeometry()
	job.Geometry.L1.Size = 1 << 20 // now the lines fit
	err := job.Run(t.Context(), fixture(t))
	if err == nil || err.Error() != "1 failed, 1 counted" || !strings.Contains(messages.String(), "no wings") {
		t.Errorf("got %v and the messages:\n%s", err, &messages)
	}
	if text := results.String(); !regexp.MustCompile(`(?s)instrument: callgrind\n.*\s\d\d?(\.\d+)? L1-misses/op`).MatchString(text) {
		t.Errorf("want labeled results with under 100 L1 misses for 8,192 lines, got:\n%s", text)
	}
}

func TestReadRound(t *testing.T) {
	dump := func(name, totals string) string {
		return "desc: Trigger: Client Request: " + name + "\nevents: Ir Dr D1mr\nfn=(1) main.f\n0 9 9\ntotals: " + totals + "\n"
	}
	r, err := readRound(strings.NewReader(dump("timed", "900 9 9")+dump("reset", "5")+dump("timed", "10 4 2")+dump("untimed", "70 7 7")+dump("timed", "20")), nil)
	if err != nil || r.timed["Ir"] != 30 || r.timed["D1mr"] != 2 || r.work != 100+3*dumpWork {
		t.Errorf("got %+v (%v), want the two timed stretches after the reset", r, err)
	}
	for _, totals := range []string{"1 2 3 4", "many"} {
		if _, err := readRound(strings.NewReader(dump("timed", totals)), nil); err == nil {
			t.Errorf("the totals %q were accepted", totals)
		}
	}
}

func TestRefusals(t *testing.T) {
	for cause, change := range map[string]func(*cachesim.Geometry){
		"at least 32 bytes": func(g *cachesim.Geometry) { g.Line = 16 },
		"96 sets":           func(g *cachesim.Geometry) { g.L1.Size = 48 << 10 },
		"with --ll":         func(g *cachesim.Geometry) { g.LL.Size = 12 << 20 },
	} {
		g := cachesim.DefaultGeometry()
		change(&g)
		if err := checkGeometry(g); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%v: got %v, want an error with %q", g, err, cause)
		}
	}
}
