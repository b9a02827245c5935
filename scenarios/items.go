package scenarios

import (
	"math/bits"
	"slices"
)

// The rules of items. A tick first makes that tick's changes, in each of which an
// item gains or loses one trait and keeps the rest. Then every item runs the
// parts that it has, in the order of the traits:
//
//	a walker moves the item
//	a breakable takes damage near this tick's blast
//	a pickup charges, and heals the hero if the hero is near
//	a weapon, a tool, a consumable and a container each keep their own time
//
// No part knows of another, so a pickup that walks or can be destroyed needs no rule.

var (
	itemChurn  = Param{Key: "churn", Doc: "items that gain or lose a trait in a tick", Unit: "%", Default: 1, Max: 100}
	itemCombos = Param{Key: "combos", Doc: "combinations of traits in use", Default: 32, Min: 2, Max: ItemCombinations, Whole: true}
	itemPlain  = Param{Key: "plain", Doc: "items that never have a trait", Unit: "%", Max: 100}
)

// ItemParams returns the parameters of items.
func ItemParams() []Param { return []Param{itemChurn, itemCombos, itemPlain} }

// ItemsState is the snapshot of items.
type ItemsState struct {
	Items []Item
	ItemTotals
}

// ItemTotals is what all ticks so far have added up.
type ItemTotals struct{ Healed, Broken int64 }

// An ItemChange says that an item gains a trait if it lacks it, and else loses it.
type ItemChange struct {
	ID    uint32
	Trait ItemTraits
}

// Items is the input of the items scenario.
//
// Combination number k is k XOR firstCombination, so with 2, 8, 32 or 128 in use
// an item has 3.5 traits on average, and that sweep leaves the work the same.
//
// Changes fall on the items in play, which are four times as many as change in a
// tick. So the disorder that churn leaves in a layout is complete after a few
// ticks, and does not grow with the length of a run.
type Items struct {
	N    int
	Seed uint64

	combos  int
	traits  []ItemTraits
	peaks   [ItemCombinations]int
	changes timetable[ItemChange]
}

const firstCombination = ItemHeals | ItemIsTool | ItemIsContainer

// NewItems builds the input that c selects.
func NewItems(c Config) (*Items, error) {
	if err := c.Check(ItemParams()); err != nil {
		return nil, err
	}
	in := &Items{N: c.N, Seed: c.Seed, combos: int(c.value(itemCombos)), traits: make([]ItemTraits, c.N)}
	special := Shuffled(c.Seed+1, c.N)[shareOf(c.N, c.value(itemPlain)):]
	for _, id := range special {
		d := newDice(c.Seed, -3, int(id))
		in.traits[id] = ItemTraits(d.below(in.combos)) ^ firstCombination
	}
	perTick := shareOf(len(special), c.value(itemChurn))
	in.scriptChanges(special[:min(4*perTick, len(special))], perTick)
	return in, nil
}

// scriptChanges sends the items on random walks among the combinations in use.
// The second half of the cycle undoes the first, so that the walks can repeat.
func (in *Items) scriptChanges(inPlay []uint32, perTick int) {
	// Enough ticks that no branch predictor learns the cycle.
	half := min(max(16, (1<<15)/max(1, perTick)), 4096)
	choices := bits.Len(uint(in.combos - 1))
	traits, walk := slices.Clone(in.traits), make([]ItemChange, half*perTick)
	for _, t := range traits {
		in.peaks[t]++
	}
	counts, d := in.peaks, newDice(in.Seed, -4, 0)
	for i := range walk {
		id := inPlay[d.below(len(inPlay))]
		trait := ItemTraits(1) << d.below(choices)
		for int(traits[id]^trait^firstCombination) >= in.combos {
			trait = 1 << d.below(choices)
		}
		counts[traits[id]]--
		traits[id] ^= trait
		counts[traits[id]]++
		in.peaks[traits[id]] = max(in.peaks[traits[id]], counts[traits[id]])
		walk[i] = ItemChange{id, trait}
	}
	in.changes = newTimetable(2*half, func(add func(int, ItemChange)) {
		for i := range walk {
			add(i/perTick, walk[i])
			add(half+i/perTick, walk[len(walk)-1-i])
		}
	})
}

// Peak returns the most items that ever have exactly these traits at one time.
func (in *Items) Peak(traits ItemTraits) int { return in.peaks[traits] }

// Item returns item id as it is before the first tick.
func (in *Items) Item(id int) Item {
	d := newDice(in.Seed, -2, id)
	it := Item{Pos: d.inSquare(0, 1), ItemLabel: ItemLabel{
		ID: uint32(id), Model: uint32(d.below(64)), Price: uint32(d.below(1000)), Weight: uint32(d.below(50)),
	}}
	it.Name[0] = 'A' + byte(d.below(26))
	for rest := in.traits[id]; rest != 0; rest &= rest - 1 {
		it.Toggle(rest & -rest)
	}
	return it
}

// Changes returns the changes of a tick, to be made in order.
func (in *Items) Changes(tick int) []ItemChange { return in.changes.at(tick) }

// Visits returns where the hero is in a tick, and where a blast goes off.
func (in *Items) Visits(tick int) (hero, blast Vec2) {
	d := newDice(in.Seed, tick, 0)
	return d.inSquare(0, 1), d.inSquare(0, 1)
}
