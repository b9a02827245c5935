package catalog

import (
	"slices"
	"testing"
)

func TestWhichRunsMeasureTheDistribution(t *testing.T) {
	named, err := ChooseInstruments([]string{Distribution})
	if err != nil {
		t.Fatal(err)
	}
	for name, c := range map[string]struct {
		Selection
		want bool
	}{
		"default":           {Selection{Preset: defaultPreset}, true},
		"full, arena":       {Selection{Preset: fullPreset, Scenarios: []string{"arena"}}, true},
		"quick, named":      {Selection{Preset: quickPreset, Instruments: named}, true},
		"one form, named":   {Selection{Preset: defaultPreset, Forms: []string{"soa"}, Instruments: named}, true},
		"quick":             {Selection{Preset: quickPreset}, false},
		"one form":          {Selection{Preset: defaultPreset, Forms: []string{"soa"}}, false},
		"left out":          {Selection{Preset: defaultPreset, Instruments: Instruments{Without: []string{Distribution}}}, false},
		"no arena":          {Selection{Preset: defaultPreset, Scenarios: []string{"rockets"}}, false},
		"no arena, and yet": {Selection{Preset: defaultPreset, Scenarios: []string{"rockets"}, Instruments: named}, false},
	} {
		plan, err := c.Plan()
		if err != nil || c.want != (plan.Distribution != nil) || c.want && !plan.Distribution.Valid() {
			t.Errorf("%s: %+v, %v", name, plan.Distribution, err)
		}
		if said := slices.Contains(plan.Skipped, "No distribution: it plays arena, which this run leaves out."); said != (c.Instruments.Named && !c.want) {
			t.Errorf("%s: skipped %q", name, plan.Skipped)
		}
	}
}
