package catalog

import (
	"context"
	"runtime"
	"runtime/pprof"
	"slices"
	"strconv"
	"strings"
	"testing"

	"example.com/dodbench/internal/instrument/complexity"
	"example.com/dodbench/internal/suite"
	"example.com/dodbench/internal/testbin/gotool"
	"example.com/dodbench/scenarios"
)

// A form's flags choose its league, so a wrong one makes a comparison unfair.

func TestNamesTellTheLeague(t *testing.T) {
	// Names that users' results depend on, and that say less than the flags.
	alsoVector := []string{
		"rockets/soa-par", "health/soa-par", "states/soa-par", "scene/soa-par", "teams/dod-par", "guards/batch-par",
	}
	for _, s := range All() {
		for _, f := range s.Forms {
			name, words := s.Name+"/"+f.Name, strings.Split(f.Name, "-")
			vector := slices.Contains(words, "simd") || slices.Contains(alsoVector, name) || f.Name == "c"
			parallel := slices.Contains(words, "par") || s.Name == "contention" && f.Name != "aos"
			if f.Vector != vector || f.Parallel != parallel {
				t.Errorf("%s: Vector is %t and Parallel is %t, but its name says %t and %t",
					name, f.Vector, f.Parallel, vector, parallel)
			}
		}
	}
}

func TestVectorFormsAreThoseThatReachAssembly(t *testing.T) {
	source, err := complexity.Load(t.Context(), gotool.Workspace{}, FormPackages()...)
	if err != nil {
		t.Fatal(err)
	}
	for _, s := range All() {
		for _, f := range s.Forms {
			if f.Name == "c" {
				continue // its vectors are the C compiler's
			}
			typeName, constructor, err := f.Code()
			if err != nil {
				t.Fatal(err)
			}
			if size, err := source.Measure(typeName, constructor); err != nil || size.Assembly > 0 != f.Vector {
				t.Errorf("%s/%s: Vector is %t, and its code reaches %d lines of assembly (%v)",
					s.Name, f.Name, f.Vector, size.Assembly, err)
			}
		}
	}
}

func TestParallelFormsAreThoseThatStartGoroutines(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(2))
	for _, s := range All() {
		for _, f := range s.Forms {
			n := kilo
			if f.Parallel { // some start no worker until there is work for it
				n = min(slices.Max(s.Default.Sizes), 16*kilo)
			}
			start, err := f.Build(scenarios.Config{N: n, Seed: 1})
			if err != nil {
				t.Fatal(err)
			}
			// Goroutines inherit a label, which tells this form's from those that are still ending.
			var world World
			name := s.Name + "/" + f.Name
			pprof.Do(t.Context(), pprof.Labels("form", name), func(context.Context) {
				world = start()
				world.Advance(1)
			})
			var stacks strings.Builder
			if err := pprof.Lookup("goroutine").WriteTo(&stacks, 1); err != nil {
				t.Fatal(err)
			}
			if started := strings.Contains(stacks.String(), strconv.Quote(name)); started != f.Parallel {
				t.Errorf("%s: Parallel is %t, but that it has started goroutines is %t", name, f.Parallel, started)
			}
			world.Close()
		}
	}
}

func TestObjectsGetTheCoresThatColumnsGet(t *testing.T) {
	for _, s := range All() {
		has := func(parallel bool, families ...suite.Family) bool {
			return slices.ContainsFunc(s.Forms, func(f Form) bool {
				return f.Parallel == parallel && slices.Contains(families, f.Family)
			})
		}
		if has(true, suite.SoA, suite.DOD) && has(false, suite.OOP) && !has(true, suite.OOP) {
			t.Errorf("%s has a parallel data-oriented form, and no parallel form with objects", s.Name)
		}
	}
}
