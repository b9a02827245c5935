package catalog

import "testing"

func TestGatePresetWatchesEveryScenario(t *testing.T) {
	plan, err := Selection{Preset: GatePreset()}.Plan()
	if err != nil {
		t.Fatal(err)
	}
	named := 0
	for _, s := range All() {
		named += len(gateCases(s).Forms)
	}
	if len(plan.Scenarios) != len(All()) || len(plan.Cases) != named {
		t.Errorf("%d cases of %d scenarios; want the %d forms that it names, of all %d scenarios",
			len(plan.Cases), len(plan.Scenarios), named, len(All()))
	}
}
