// Package pairs has the labs whose solutions change only the layout, for the tests of report layout.
package pairs

import (
	"testing"

	columns "example.com/dodbench/labs/internal/columns/rules"
	columnsSolution "example.com/dodbench/labs/internal/columns/solution"
	columnsStarter "example.com/dodbench/labs/internal/columns/starter"
	"example.com/dodbench/labs/internal/harness"
	hotcold "example.com/dodbench/labs/internal/hotcold/rules"
	hotcoldSolution "example.com/dodbench/labs/internal/hotcold/solution"
	hotcoldStarter "example.com/dodbench/labs/internal/hotcold/starter"
)

func play[E comparable, I any](game harness.Game[E, I]) func(*testing.B) {
	return func(b *testing.B) {
		world, inputs := game.SetUp(harness.Case{Seed: harness.FixedSeed, Size: harness.MeasuredSize, Ticks: 1024})
		for tick := 0; b.Loop(); tick++ {
			world.Tick(inputs[tick%len(inputs)])
		}
	}
}

func BenchmarkHotCold(b *testing.B) {
	b.Run("starter", play(harness.NewGame(hotcold.Start, hotcold.Script, hotcoldStarter.New)))
	b.Run("solution", play(harness.NewGame(hotcold.Start, hotcold.Script, hotcoldSolution.New)))
}

func BenchmarkColumns(b *testing.B) {
	b.Run("starter", play(harness.NewGame(columns.Start, columns.Script, columnsStarter.New)))
	b.Run("solution", play(harness.NewGame(columns.Start, columns.Script, columnsSolution.New)))
}
