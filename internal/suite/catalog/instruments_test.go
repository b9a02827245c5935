package catalog

import (
	"slices"
	"testing"

	"example.com/dodbench/internal/suite"
)

// seen returns the cases of a selection that pass a test.
func seen(t *testing.T, sel Selection, instruments []string, test func(suite.Case) bool) []suite.Case {
	t.Helper()
	var err error
	if sel.Instruments, err = ChooseInstruments(instruments); err != nil {
		t.Fatal(err)
	}
	plan, err := sel.Plan()
	if err != nil {
		t.Fatal(err)
	}
	return slices.DeleteFunc(plan.Cases, func(c suite.Case) bool { return !test(c) })
}

func TestWhatTheInstrumentsSee(t *testing.T) {
	for _, preset := range []Preset{defaultPreset, fullPreset} {
		sel := Selection{Preset: preset}
		manyTypes := seen(t, sel, nil, func(c suite.Case) bool {
			return c.Callgrind && slices.Contains(c.Set, suite.Setting{Key: "types", Value: 256})
		})
		if len(manyTypes) < 4 {
			t.Errorf("%s: callgrind sees %v of shapes with 256 types", preset.Name, manyTypes)
		}
		profiled := seen(t, sel, nil, func(c suite.Case) bool { return c.Profile && c.Trace })
		for _, s := range All() {
			cases := preset.Cases(s)
			narrowed := sel.narrowedTo(cases, suite.Point{N: slices.Max(cases.Simulated)})
			for _, f := range s.Forms {
				if !f.Holds(slices.Max(cases.Simulated)) || narrowed != nil && !slices.Contains(narrowed, f.Name) {
					continue
				}
				if !slices.ContainsFunc(profiled, func(c suite.Case) bool { return c.Scenario == s.Name && c.Form == f.Name }) {
					t.Errorf("%s does not profile %s of %s", preset.Name, f.Name, s.Name)
				}
			}
		}
	}
	quick := Selection{Preset: quickPreset, Scenarios: []string{"rockets", "health"}, Forms: []string{"aos"}}
	for name, test := range map[string]struct {
		instruments []string
		has         func(suite.Case) bool
		want        int
	}{
		"quick profiles one scenario": {nil, func(c suite.Case) bool { return c.Profile }, 1},
		"unless profiles are named":   {[]string{Profiles}, func(c suite.Case) bool { return c.Profile && !c.Trace }, 2},
		"and so for callgrind":        {[]string{Callgrind}, func(c suite.Case) bool { return c.Callgrind }, 2},
		"the clock alone": {[]string{"clock"}, func(c suite.Case) bool {
			return c.Simulate || c.Profile || c.Callgrind || c.Trace || c.Curve || c.FrameBudget > 0
		}, 0},
	} {
		if got := seen(t, quick, test.instruments, test.has); len(got) != test.want {
			t.Errorf("%s: got %v, want %d cases", name, got, test.want)
		}
	}
}

func TestInstrumentsNameRealForms(t *testing.T) {
	for _, s := range All() {
		names := slices.Concat(s.Quick.Callgrind.Forms, s.Default.Callgrind.Forms, s.Full.Callgrind.Forms)
		for name := range s.Streams {
			names = append(names, name)
		}
		for _, name := range names {
			if _, err := s.Form(name); err != nil {
				t.Error(err)
			}
		}
	}
}
