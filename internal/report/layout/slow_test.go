//go:build slow

package layout

import (
	"fmt"
	"slices"
	"testing"

	"example.com/dodbench/internal/instrument/cachesim"
	"example.com/dodbench/internal/suite"
	"example.com/dodbench/internal/testbin/gotool"
)

func program(t *testing.T, pattern string) *cachesim.Program {
	t.Helper()
	p, err := build(t.Context(), gotool.Workspace{WorkDir: "../../.."}, pattern)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = p.Close() })
	return p
}

func TestPredictionsMatchTheRungs(t *testing.T) {
	p := program(t, "./scenarios")
	for _, c := range []struct {
		scenario, before string
		kind             Kind
		after            string
	}{
		{"Health", "aos", Split, "aos-split"},
		{"Health", "aos", Columns, "soa"},
		{"Health", "oop-aged", Compact, "oop"},
		{"Rockets", "aos", Split, "aos-split"},
		{"Rockets", "aos", Columns, "soa"},
		{"Rockets", "soa-aligned", Stagger, "soa"},
		{"Rockets", "oop-aged", Compact, "oop"},
		{"Teams", "aos", Split, "aos-split"},
		{"Teams", "aos", Columns, "soa"},
	} {
		request := func(form string) cachesim.Request {
			name := fmt.Sprintf("Benchmark%s/form=%s/n=65536", c.scenario, form)
			return cachesim.Request{Bench: name, Args: []string{"-" + suite.CaseFlag + "=" + name}, Ops: 8, WarmUpOps: 4}
		}
		t.Run(c.scenario+"/"+string(c.kind), func(t *testing.T) {
			checkPrediction(t, proposed(t, p, request(c.before)), c.kind, request(c.after))
		})
	}
}

// The solutions change more than the layout: they reuse the slice that a tick returns, and take an
// entity's id from its index. So only the fields that every tick uses are compared.
func TestPredictionsMatchTheLabsSolutions(t *testing.T) {
	p := program(t, "./labs/testdata/pairs")
	for lab, kind := range map[string]Kind{"HotCold": Split, "Columns": Columns} {
		request := func(version string) cachesim.Request {
			return cachesim.Request{Bench: "Benchmark" + lab + "/" + version, Ops: 16, WarmUpOps: 8}
		}
		starter, solution := proposed(t, p, request("starter")), surveyed(t, p, request("solution"))
		at := slices.IndexFunc(starter.proposals, func(p proposal) bool { return p.Kind == kind })
		if at < 0 {
			t.Fatalf("%s: no %s among %+v", lab, kind, starter.finish().Proposals)
		}
		var hot float64
		for _, part := range starter.proposals[at].Parts {
			for _, f := range part.Fields {
				if part.Name != "cold" && f.Name != "ID" {
					hot += f.L1
				}
			}
		}
		t.Logf("%s: %s predicts %.0f L1 misses in the hot fields, and the solution has %.0f",
			lab, kind, hot, solution.types[0].L1)
		if !near(hot, solution.types[0].L1, 0.05) {
			t.Error("the prediction is off by more than 5%")
		}
	}
}

func TestMostMissesOfTheStandardLibraryAreAttributed(t *testing.T) {
	for pkg, bench := range map[string]string{
		"go/parser": "BenchmarkParse", "encoding/json": "BenchmarkCodeDecoder", "regexp": "BenchmarkCompile/Hard",
	} {
		s := surveyed(t, program(t, pkg), cachesim.Request{Bench: bench})
		var typed float64
		for _, typ := range s.types {
			if typ.Size > 0 {
				typed += typ.L1
			}
		}
		t.Logf("%s: of %.0f L1 misses, %.1f%% are attributed and %.1f%% in Go values",
			pkg, s.L1, 100-100*s.Unknown/s.L1, 100*typed/s.L1)
		if s.L1 < 1 || s.Unknown > 0.1*s.L1 {
			t.Error("fewer than 90% are attributed")
		}
	}
}
