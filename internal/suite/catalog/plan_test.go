package catalog

import (
	"math"
	"slices"
	"strings"
	"testing"
)

type set = map[string][]float64

func TestSelections(t *testing.T) {
	for name, test := range map[string]struct {
		sel     Selection
		want    []string
		skipped string
	}{
		"filters": {
			sel:  Selection{Scenarios: []string{"health", "rockets"}, Forms: []string{"soa", "dod-map"}, Sizes: []int{1024}},
			want: []string{"Rockets/form=soa/n=1024", "Health/form=soa/n=1024", "Health/form=dod-map/n=1024"},
		},
		"a parameter chooses its scenario": {
			sel: Selection{Forms: []string{"dod"}, Set: set{"n": {5000}, "hurt": {0.5, 20}, "seed": {7}}},
			want: []string{
				"Health/form=dod/n=5000/hurt=0.5/seed=7", "Health/form=dod/n=5000/hurt=20/seed=7",
			},
		},
		"a size that does not fit": {
			sel:     Selection{Scenarios: []string{"rockets"}, Forms: []string{"aos"}, Set: set{"n": {1000, 1 << 20}}, Memory: 64 << 20},
			want:    []string{"Rockets/form=aos/n=1000"},
			skipped: "rockets skips n=1048576: it needs about 170 MiB of memory, and 64 MiB can be spared.",
		},
		"a form that has no steady state": {
			sel:     Selection{Scenarios: []string{"rockets"}, Forms: []string{"oop", "aos"}, Set: set{"n": {1000}, "churn": {1}}},
			want:    []string{"Rockets/form=aos/n=1000/churn=1"},
			skipped: "rockets skips oop under churn",
		},
	} {
		test.sel.Preset = defaultPreset
		plan, err := test.sel.Plan()
		var got []string
		for _, c := range plan.Cases {
			got = append(got, strings.TrimPrefix(c.Name(), "Benchmark"))
		}
		if err != nil || !slices.Equal(got, test.want) {
			t.Errorf("%s: got %v, %v\nwant %v", name, got, err, test.want)
		}
		if skipped := strings.Join(plan.Skipped, "\n"); !strings.HasPrefix(skipped, test.skipped) || test.skipped == "" && skipped != "" {
			t.Errorf("%s: skipped %q, want %q", name, skipped, test.skipped)
		}
	}
}

func TestBadSelections(t *testing.T) {
	rocketsOnly := []string{"rockets"}
	for want, sel := range map[string]Selection{
		`no scenario "rokets"`: {Scenarios: []string{"rokets"}},
		`no form "dod"`:        {Scenarios: rocketsOnly, Forms: []string{"dod"}},
		"--set n=1000":         {Sizes: []int{1000}},
		`no parameter "hurt"; choose from between, `:                                  {Scenarios: rocketsOnly, Set: set{"hurt": {1}}},
		"hurt=101 is out of range: hurt (creatures hurt or dead) is a number from 0%": {Set: set{"hurt": {101}}},
		"hurt=NaN is out of range":                                                    {Set: set{"hurt": {math.NaN()}}},
		"n=1.5 is out of range":                                                       {Set: set{"n": {1.5}}},
		"n=0 is out of range":                                                         {Set: set{"n": {0}}},
		"seed=-1 is out of range":                                                     {Set: set{"seed": {-1}}},
		"nothing to measure":                                                          {Scenarios: rocketsOnly, Memory: 1},
	} {
		sel.Preset = defaultPreset
		if _, err := sel.Plan(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got error %v, want one with %q", err, want)
		}
	}
}
