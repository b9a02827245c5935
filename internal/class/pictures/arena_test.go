package pictures

import (
	"fmt"
	"math"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp/kb"

	"example.com/dodbench/internal/bench/rundir"
	"example.com/dodbench/internal/instrument/frames"
	"example.com/dodbench/internal/plumbing/must"
	"example.com/dodbench/internal/results"
	"example.com/dodbench/internal/suite"
	"example.com/dodbench/internal/suite/catalog"
	"example.com/dodbench/oop"
	"example.com/dodbench/scenarios"
)

const hostileCPU = `Z80 </script><b>& "friends"`

// madeUpRun has means at n=65536, percentiles too at n=256, and single ticks at n=1024.
// Its first form takes 400 ns a fighter, and each further one 10 less.
func madeUpRun() *rundir.Run {
	arena := must.Get(catalog.Find("arena")).Describe()
	run := &rundir.Run{Spikes: map[string][]rundir.Pass{}}
	run.Machine.CPU, run.Scenarios = hostileCPU, []suite.Scenario{arena}
	var timing, percentiles strings.Builder
	for _, n := range []int{65536, 256, 1024} {
		for i, form := range arena.Forms {
			c := suite.Case{Scenario: "arena", Form: form.Name, Point: suite.Point{N: n}, Entities: n}
			run.Cases = append(run.Cases, c)
			tick := n * (400 - 10*i)
			fmt.Fprintln(&timing, c.Name(), 1, tick/n, suite.TimeUnit)
			if n <= 1024 {
				fmt.Fprintln(&percentiles, c.Name(), 1, tick-1000, frames.MedianUnit, tick*5/4, frames.P99Unit)
			}
			for _, slowness := range []int{3, 0, 1} {
				pass := rundir.Pass{}
				for k := 0; n == 1024 && k < frames.KeptTicks; k++ {
					pass.Ticks = append(pass.Ticks, time.Duration(tick*slowness+k%7*10_000))
				}
				run.Spikes[c.Name()] = append(run.Spikes[c.Name()], pass)
			}
		}
	}
	run.Timing = must.Get(results.Read(strings.NewReader(timing.String()), "timing"))
	run.Frames = must.Get(results.Read(strings.NewReader(percentiles.String()), "frames"))
	return run
}

func TestArenaShowsTheRunsTimes(t *testing.T) {
	page := open(t, madeUpRun(), "arena")
	expect := func(firstRow string, note ...string) {
		t.Helper()
		expectText(t, page, ".pic-row[data-family]", firstRow)
		for _, part := range append(note, hostileCPU) {
			if got := page.Text(".pic-note"); !strings.Contains(got, part) {
				t.Errorf("the note %q lacks %q", got, part)
			}
		}
	}
	expect("oop-aged0.410 ms2.5%", "single ticks in", "n=1024", "the same game")
	page.Focus(".picture")
	page.Press(kb.ArrowDown)
	expect("oop-aged0.440 ms2.6%")
	look(t, page, "arena-ticks")

	choose(page, ".pic-size", "256 fighters")
	expect("oop-aged0.101 ms0.6%", "median tick", "n=256", "1,024 fighters, more than were timed")
	choose(page, ".pic-size", "65,536 fighters")
	choose(page, ".pic-view", 3)
	expect("oop-aged26.2 ms157%", "mean tick", "n=65536", "1,024 fighters, fewer than were timed")
	if over := eval[int](page, `document.querySelectorAll(".pic-over").length`); over != 6 {
		t.Errorf("%d forms are marked as over the budget, want 6", over)
	}
	if rows := eval[int](page, `document.querySelectorAll(".pic-row[data-family]").length`); rows != len(milestones) {
		t.Errorf("%d forms are shown, want %v", rows, milestones)
	}
	look(t, page, "arena-over")
}

func TestArenaPlaysTheRealGame(t *testing.T) {
	page := open(t, nil, "arena")
	if got := page.Text(".pic-times"); !strings.Contains(got, "no frame times") {
		t.Errorf("without a run it says %q", got)
	}
	expectFit(t, page, "arena-untimed")
	const picture = `document.querySelector("canvas").toDataURL().length`
	first := eval[int](page, picture)
	page.Focus(".picture")
	page.Press(kb.End)
	if eval[int](page, picture) == first {
		t.Error("the field has not changed")
	}

	// Another form than the one that was played back.
	in := must.Get(scenarios.NewArena(catalog.Config(suite.Point{N: shownFighters})))
	form := oop.NewArena(in, oop.Aged)
	for range must.Get(catalog.Find("arena")).SettleTicks + frames.KeptTicks {
		form.Tick()
	}
	state, dead := form.Snapshot(), 0
	shown := eval[[]struct {
		X, Y    float32
		Team    uint32
		Fleeing bool
	}](page, `Pictures.Field.unpack(JSON.parse(document.querySelector(".picture script").text).game.ticks.at(-1).fighters)
		.map((fighter) => ({ ...fighter, fleeing: fighter.state === Pictures.Field.fleeing }))`)
	for id, f := range state.Fighters {
		s := shown[id]
		off := math.Hypot(float64(s.X-f.Pos.X/in.Side), float64(s.Y-f.Pos.Y/in.Side))
		if off > 0.001 || s.Team != f.Badge.Team || s.Fleeing != (f.Wait == 0 && f.Intent.Mode == scenarios.FighterFlees) {
			t.Fatalf("fighter %d is shown as %+v, and is %+v", id, s, f)
		}
		dead += int(min(f.Wait, 1))
	}
	expectText(t, page, ".pic-census", fmt.Sprintf("%d alive, %d dead, %d bullets", shownFighters-dead, dead, len(state.Bullets)))
}
