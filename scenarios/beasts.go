package scenarios

import "slices"

// The rules of beasts. A tick has three steps:
//
//	some beasts morph into another species, and keep their ids and their minds
//	every beast thinks, with the long method of its species (internal/forms/species)
//	the game asks of some beasts, by id, which species they are

// BeastSpecies is how many species there are.
const BeastSpecies = 64

// A Beast is 32 bytes. It has no cold data: this scenario is about the code.
type Beast struct {
	BeastMind
	ID      uint32
	Species uint8
}

// A BeastMind is what a species' method works on.
type BeastMind struct {
	Hunger, Fear, Anger, Fatigue uint32 // the drives, which wrap around
	Urges                        uint32 // how many of its rules have fired
	LastUrge                     uint32 // the drive that fired the last one
}

// A Herd is the snapshot of beasts.
type Herd struct {
	Beasts  []Beast
	Answers []uint8 // to the last tick's questions, in their order
}

var (
	beastSpecies = Param{
		Key: "species", Doc: "species of beast", Default: BeastSpecies, Min: 1, Max: BeastSpecies, Whole: true,
	}
	beastAsks   = Param{Key: "asks", Doc: "questions per beast and tick", Default: 0.25, Max: 32}
	beastMorphs = Param{Key: "morphs", Doc: "beasts that change species per tick", Unit: "%", Default: 1, Max: 100}
)

// BeastParams returns the parameters of beasts.
func BeastParams() []Param { return []Param{beastSpecies, beastAsks, beastMorphs} }

// Beasts is the input of the beasts scenario.
type Beasts struct {
	N              int
	Seed           uint64
	Species        int // how many are in use
	RoomPerSpecies int // a number of beasts of one species that is all but never exceeded
	Asks           int // the number of questions in a tick

	morphs   timetable[BeastMorph]
	morphing bool
	asked    []uint32 // random ids; a tick's questions are a stretch of them
}

// A BeastMorph gives one beast another species. It counts from the present one, so that
// it is a real change however often the input repeats.
type BeastMorph struct {
	ID            uint32
	step, species uint8
}

// After returns the species that follows old.
func (m BeastMorph) After(old uint8) uint8 { return (old + m.step) % m.species }

// spareQuestions is by how much the stretch that a tick asks can be shifted.
const spareQuestions = 1 << 16

// NewBeasts builds the input that c selects.
func NewBeasts(c Config) (*Beasts, error) {
	if err := c.Check(BeastParams()); err != nil {
		return nil, err
	}
	species, morphs := int(c.value(beastSpecies)), c.value(beastMorphs)
	if species == 1 {
		morphs = 0 // there is no other species to take
	}
	in := &Beasts{
		N: c.N, Seed: c.Seed, Species: species, RoomPerSpecies: roomFor(c.N, 1/float64(species)),
		Asks: shareOf(c.N, 100*c.value(beastAsks)), morphing: morphs > 0,
		morphs: scatteredEvents(c, morphs, func(d *dice, id uint32) BeastMorph {
			return BeastMorph{id, uint8(1 + d.below(species-1)), uint8(species)}
		}),
	}
	in.asked = make([]uint32, in.Asks+spareQuestions)
	d := newDice(c.Seed, -3, 0)
	for i := range in.asked {
		in.asked[i] = uint32(d.below(c.N))
	}
	return in, nil
}

// Beast returns beast id as it is before the first tick.
func (in *Beasts) Beast(id int) Beast {
	d := newDice(in.Seed, -2, id)
	mind := BeastMind{Hunger: d.bits(), Fear: d.bits(), Anger: d.bits(), Fatigue: d.bits()}
	return Beast{BeastMind: mind, ID: uint32(id), Species: uint8(d.below(in.Species))}
}

// GroupingOrder returns the ids in the order in which a form that groups the beasts by species
// starts with them. Morphs shuffle the groups in time, so with any they start shuffled.
func (in *Beasts) GroupingOrder() []uint32 {
	order := Shuffled(in.Seed, in.N)
	if !in.morphing {
		slices.Sort(order)
	}
	return order
}

// Morphs returns the morphs of a tick. No beast has two.
func (in *Beasts) Morphs(tick int) []BeastMorph { return in.morphs.at(tick) }

// Questions returns the ids of the beasts whose species a tick asks for.
func (in *Beasts) Questions(tick int) []uint32 {
	d := newDice(in.Seed, tick, -1)
	return in.asked[d.below(spareQuestions):][:in.Asks]
}
