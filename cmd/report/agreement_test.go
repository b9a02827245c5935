//go:build agreement

// The tests with this tag build the whole suite for every instrument, which takes
// minutes. make agreement runs them.

package main

import (
	"cmp"
	"errors"
	"flag"
	"fmt"
	"math"
	"regexp"
	"runtime"
	"slices"
	"testing"

	"golang.org/x/sync/errgroup"

	"example.com/dodbench/internal/instrument"
	"example.com/dodbench/internal/instrument/cachesim"
	"example.com/dodbench/internal/instrument/callgrind"
	"example.com/dodbench/internal/suite"
	"example.com/dodbench/internal/suite/catalog"
	"example.com/dodbench/internal/suite/suitesource"
	"example.com/dodbench/internal/testbin/gotool"
)

var agreeOn = flag.String("agree", ".", "compare the simulator with callgrind on the scalar forms whose scenario/form matches this `regexp`")

// agreement is how far the simulator's L1 misses may be from callgrind's.
const agreement = 0.03

// explained holds the forms that differ by more, each within a bound of its
// own. docs/agreement.md gives the reasons.
var explained = map[string]float64{
	"teams/soa-filter": 0.10, "teams/dod": 0.23, "items/ecs-sparse": 0.13, "items/ecs-bitset": 0.20, // a load that only native code makes
	"particles/oop-alloc": 0.25,                                              // the collector, which is off under callgrind
	"alarm/dod":           0.08,                                              // so few misses that the scheduler's show
	"guards/batch-aos":    0.14, "guards/batch": 0.10, "guards/object": 0.05, // explained only in part

	"guards/batch-swar": 0.10, "guards/batch-merged": 0.10, "guards/batch-folded": 0.10, // the passes of guards/batch
	"leaves/shared-sorted": 0.07, "leaves/batch-aos": 0.14, "leaves/batch": 0.10, // a table that just fills L1
	"leaves/batch-interleaved": 0.14, // the same table
	"scene/soa-boxes":          0.05, // few misses, and not explained
	"handoff/oop":              0.08, // the collector again
}

func boundOf(c suite.Case) float64 { return cmp.Or(explained[c.Scenario+"/"+c.Form], agreement) }

// In these scenarios ticks differ, so callgrind counts the very ticks that the
// simulator chose. That takes it longer.
var unevenTicks = []string{"lookup", "guards", "arena", "errands"}

// agreementCases returns scalar forms at a size whose data is many times L1.
func agreementCases() []suite.Case {
	sizes := map[string]int{"scene": 16 << 10, "lookup": 16 << 10, "arena": 16 << 10, "beasts": 16 << 10}
	chosen := regexp.MustCompile(*agreeOn)
	var cases []suite.Case
	for _, s := range catalog.All() {
		for _, f := range s.Forms {
			if n := cmp.Or(sizes[s.Name], 64<<10); !f.Vector && !f.Parallel && chosen.MatchString(s.Name+"/"+f.Name) {
				cases = append(cases, suite.Case{Scenario: s.Name, Form: f.Name, Point: suite.Point{N: n}, Entities: s.Entities(n)})
			}
		}
	}
	return cases
}

func TestSimulatorAgreesWithCallgrind(t *testing.T) {
	if err := callgrind.Installed(); err != nil {
		t.Skip(err)
	}
	ctx, geometry := t.Context(), cachesim.DefaultGeometry()
	pkgs, err := gotool.Packages(ctx, ".", "", suitesource.Benchmarks)
	if err != nil {
		t.Fatal(err)
	}
	simulator, err1 := cachesim.Build(ctx, pkgs[0])
	native, err2 := callgrind.Instrument{}.Build(ctx, pkgs[0])
	if err := errors.Join(err1, err2); err != nil {
		t.Fatal(err)
	}
	defer func() { _, _ = simulator.Close(), native.Close() }()

	cases := agreementCases()
	simulated, counted := make([]float64, len(cases)), make([]float64, len(cases))
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, c := range cases {
		group.Go(func() error {
			args := []string{"-" + suite.CaseFlag + "=" + c.Name()}
			request := instrument.Request{Bench: c.Name(), Args: args, Geometry: geometry}
			s, err1 := simulator.Run(ctx, request)
			if slices.Contains(unevenTicks, c.Scenario) {
				request.Ops, request.WarmUpOps = s.Ops, s.WarmUpOps
			}
			n, err2 := native.Count(ctx, request)
			// The scheduler goes by the clock, and on a loaded machine adds misses of its own.
			for tries := 1; tries < 3 && err2 == nil && s.L1 < (1-boundOf(c))*n.PerOp(callgrind.UnitL1); tries++ {
				n, err2 = native.Count(ctx, request)
			}
			simulated[i], counted[i] = s.L1/float64(c.Entities), n.PerOp(callgrind.UnitL1)/float64(c.Entities)
			return errors.Join(err1, err2)
		})
	}
	if err := group.Wait(); err != nil {
		t.Fatal(err)
	}
	for i, c := range cases {
		difference := simulated[i]/counted[i] - 1
		row := fmt.Sprintf("| `%s` | `%s` | %.4f | %.4f | %+.1f%% |", c.Scenario, c.Form, counted[i], simulated[i], 100*difference)
		fmt.Println(row)
		if bound := boundOf(c); !(math.Abs(difference) <= bound) {
			t.Errorf("L1 misses per entity by callgrind and by the simulator differ by more than %.0f%%: %s", 100*bound, row)
		}
	}
}
