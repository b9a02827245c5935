package scenarios

import "math/bits"

// The rules of leaves. In a tick each worker ticks a behavior tree once, which finds
// the action that it needs by halving:
//
//	Fallback(Sequence(NeedBelow(half)?, lower half), upper half)
//
// Each action has a read-only table of its own, as a path finder has its graph. It
// walks LeafSteps steps through that table, from the worker's place plus the tick,
// and succeeds. Where the walk ends is the worker's new place, and gives it its [NextNeed].
const (
	LeafActions = 16
	LeafSteps   = 32
)

// A Worker is all that an action changes.
type Worker struct {
	Place       uint32
	Need, Doing uint8 // the action of the next tick, and that of the last
}

// NextNeed returns the need of a worker whose walk ended at place. One walk in 16
// draws it anew.
func NextNeed(need uint8, place uint32) uint8 {
	if place%16 == 0 {
		return uint8(place / 16 % LeafActions)
	}
	return need
}

// A LeafTable is the data of one action: random words, a power of two of them.
type LeafTable struct {
	words []uint32
	shift uint8
}

// Step returns the place after another. It reads one word, which the place chooses,
// so the steps of one walk cannot overlap.
func (t LeafTable) Step(place uint32) uint32 {
	return place*(golden>>32) + t.words[place>>(t.shift&31)]
}

var leavesTable = Param{
	Key: "table", Doc: "KiB of data for each action", Default: 32, Min: 1, Max: 1024,
	Only: []float64{1, 2, 4, 8, 16, 32, 64, 128, 256, 512, 1024},
}

// LeavesParams returns the parameters of leaves.
func LeavesParams() []Param { return []Param{leavesTable} }

// Leaves is the input of the leaves scenario.
type Leaves struct {
	N      int
	Tables [LeafActions]LeafTable

	seed uint64
}

// NewLeaves builds the input that c selects.
func NewLeaves(c Config) (*Leaves, error) {
	if err := c.Check(LeavesParams()); err != nil {
		return nil, err
	}
	in := &Leaves{N: c.N, seed: c.Seed}
	size := uint32(c.value(leavesTable)) * 1024 / 4
	for action := range in.Tables {
		d, words := newDice(c.Seed, -2, action), make([]uint32, size)
		for i := range words {
			words[i] = d.bits()
		}
		in.Tables[action] = LeafTable{words, uint8(bits.LeadingZeros32(size - 1))}
	}
	return in, nil
}

// Worker returns worker id as it is before the first tick.
func (in *Leaves) Worker(id int) Worker {
	d := newDice(in.seed, -3, id)
	need := uint8(d.below(LeafActions))
	return Worker{Place: d.bits(), Need: need, Doing: need}
}
