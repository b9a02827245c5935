package main

import (
	"fmt"
	"math"

	"example.com/dodbench/dod/decas"
	"example.com/dodbench/dod/ecs"
	"example.com/dodbench/internal/forms/arena/systems"
)

// Arena's systems are light, and nearly all wait for the one before. The flag
// --work adds what distribution needs: heavy systems that can run side by side.
// Each plays a random walk from a fighter's position, as a planner's rollout would,
// and keeps the outcome in a component of its own. Six divide among 1, 2, 3 and 6 nodes.
type (
	forecast1 uint32
	forecast2 uint32
	forecast3 uint32
	forecast4 uint32
	forecast5 uint32
	forecast6 uint32
)

var forecasters = []interface {
	system(name string, steps int) ecs.System
	populate(w *ecs.World, start uint32)
	collect(w *ecs.World, byID []uint32)
}{
	forecaster[forecast1]{}, forecaster[forecast2]{}, forecaster[forecast3]{},
	forecaster[forecast4]{}, forecaster[forecast5]{}, forecaster[forecast6]{},
}

// withForecasts puts the forecasts at the start of the tick, where they wait for nothing.
func withForecasts(arena decas.Game, steps int) decas.Game {
	game := decas.Game{Pins: map[string]int{}, Populate: func(w *ecs.World) {
		arena.Populate(w)
		for i, f := range forecasters {
			f.populate(w, uint32(i))
		}
	}}
	for i, f := range forecasters {
		name := fmt.Sprint("forecast", i+1)
		game.Systems, game.Pins[name] = append(game.Systems, f.system(name, steps)), i
	}
	game.Systems = append(game.Systems, arena.Systems...)
	return game
}

// forecastsOf returns every forecast of n fighters.
func forecastsOf(w *ecs.World, n int) []uint32 {
	all := make([]uint32, len(forecasters)*n)
	for i, f := range forecasters {
		f.collect(w, all[i*n:])
	}
	return all
}

type forecaster[F ~uint32] struct{ steps int }

func (f forecaster[F]) system(name string, steps int) ecs.System {
	f.steps = steps
	return ecs.System{Name: name, Grain: 256, Setup: f.setup, Access: ecs.Access{
		Reads: []ecs.Type{ecs.TypeOf[systems.Position]()}, Writes: []ecs.Type{ecs.TypeOf[F]()},
	}}
}

func (f forecaster[F]) setup(s *ecs.Subject) ecs.Job {
	pos, forecast := ecs.Read[systems.Position](s), ecs.Write[F](s)
	return ecs.Job{Query: s.Query(forecast, pos), Run: func(fighters ecs.Query, _ *ecs.Commands) {
		for page := range fighters.Pages() {
			pos, forecast := pos.Values(page), forecast.Refs(page)
			for row := range page.Rows() {
				last := forecast.At(row)
				*last = F(walk(pos.At(row), uint32(*last), f.steps))
			}
		}
	}}
}

func (forecaster[F]) populate(w *ecs.World, start uint32) {
	ecs.Write[F](w).AddAll(w.Query(ecs.Read[systems.Badge](w)), F(start))
}

func (forecaster[F]) collect(w *ecs.World, byID []uint32) {
	badge, forecast := ecs.Write[systems.Badge](w), ecs.Write[F](w)
	for e := range w.Query(badge, forecast).Entities() {
		byID[badge.Ptr(e).ID] = uint32(*forecast.Ptr(e))
	}
}

// walk returns where a random walk ends. Every step counts, and so does the last
// forecast, so the hash of a run covers all the work of all its ticks.
func walk(from systems.Position, last uint32, steps int) uint32 {
	dice := (uint64(math.Float32bits(from.X))<<32|uint64(math.Float32bits(from.Y)))*0x9E3779B97F4A7C15 + uint64(last)
	for range steps {
		dice ^= dice << 13
		dice ^= dice >> 7
		dice ^= dice << 17
		last += uint32(int32(dice) >> 24)
	}
	return last
}
