// Package rules holds the farm's types and its seeded input. The grader uses its own copy.
package rules

import "math/rand/v2"

// An ID is a plant's place in the list given to New.
type ID = int32

// The limits of a plant.
const (
	Soaked = 250  // the most water that it holds
	Ripe   = 4000 // the growth at which it is harvested
)

// A Plant is 128 bytes: two cache lines.
type Plant struct {
	ID       ID
	Variety  [24]byte
	Water    int32
	X, Y     int32
	Owner    [20]byte
	Thirst   int32
	Harvests int32
	Crates   [12]int32 // what successive harvests give, over and over
	Yield    int32
	Growth   int32
	Price    int32
}

// Weather is the input of one tick.
type Weather struct{ Rain, Sun int32 }

// The names by which the tests know any lab's types.
type (
	// Entity is a row of a snapshot.
	Entity = Plant
	// Input is what a tick is given.
	Input = Weather
)

// Start returns n plants.
func Start(r *rand.Rand, n int) []Plant {
	varieties := []string{"barley", "beet", "pumpkin", "runner bean"}
	owners := []string{"the mill", "the abbey", "the commons"}
	plants := make([]Plant, n)
	for i := range plants {
		p := &plants[i]
		p.ID, p.X, p.Y, p.Price = ID(i), r.Int32N(512), r.Int32N(512), 1+r.Int32N(90)
		p.Water, p.Thirst, p.Growth = r.Int32N(Soaked+1), 5+r.Int32N(30), r.Int32N(Ripe)
		p.Harvests, p.Yield = r.Int32N(100), r.Int32N(1000)
		copy(p.Variety[:], varieties[r.IntN(len(varieties))])
		copy(p.Owner[:], owners[r.IntN(len(owners))])
		for c := range p.Crates {
			p.Crates[c] = 1 + r.Int32N(20)
		}
	}
	return plants
}

// Script returns the input of each tick.
func Script(r *rand.Rand, _, ticks int) []Weather {
	days := make([]Weather, ticks)
	for i := range days {
		days[i] = Weather{Rain: r.Int32N(44), Sun: 40 + r.Int32N(80)}
	}
	return days
}
