package scenarios_test

import (
	"encoding/json"
	"flag"
	"maps"
	"os"
	"slices"
	"testing"

	"example.com/dodbench/internal/instrument/frames"
	"example.com/dodbench/internal/suite"
	"example.com/dodbench/internal/suite/catalog"
	"example.com/dodbench/scenarios"
)

var (
	budgetFlag = flag.Duration(suite.BudgetFlag, 0, "time ticks one by one, and count those that take longer than this")
	spikesFlag = flag.String(suite.SpikesFlag, "", "with a budget, write the ticks around the worst spikes to this JSON `file`")
	ticksFlag  = flag.String(suite.TicksFlag, "", "with a budget, write the times of the first ticks of a form with stages to this JSON `file`")
)

// recordFrames takes the place of the timed loop. Reading the clock around each
// tick costs time, so its figures are kept apart from the benchmark's own.
func recordFrames(b *testing.B, world catalog.World, scannedPerEntity float64) {
	stages := []frames.Stage{{Run: world.Form.Tick}}
	if staged, ok := world.Form.(scenarios.Staged); ok {
		stages = nil
		for _, stage := range staged.Stages() {
			stages = append(stages, frames.Stage(stage))
		}
	}
	pass := frames.NewPass(stages, *budgetFlag, 4096)
	for b.Loop() {
		pass.Tick()
	}
	metrics := pass.Metrics()
	metrics[frames.ScannedUnit] = scannedPerEntity
	declareUnits(slices.Sorted(maps.Keys(metrics))...)
	b.ReportMetric(0, "ns/op") // leaves it out
	for unit, value := range metrics {
		b.ReportMetric(value, unit)
	}
	writeJSON(b, *spikesFlag, pass.Spikes())
	writeJSON(b, *ticksFlag, pass.Opening())
}

// writeJSON does nothing if no file is named.
func writeJSON(b *testing.B, file string, value any) {
	if file == "" {
		return
	}
	data, err := json.Marshal(value)
	if err == nil {
		err = os.WriteFile(file, data, 0o666)
	}
	if err != nil {
		b.Fatal(err)
	}
}
