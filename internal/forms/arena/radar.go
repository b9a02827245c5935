package arena

import "example.com/dodbench/scenarios"

// A Radar senses for all the fighters of a grid at once. [PairRadar] is plain Go,
// and [VectorRadar] uses vector instructions.
type Radar interface {
	// Sort takes the place of the grid's.
	Sort()
	// Sense sets senses[id] to what [Grid.Sense] returns, for every fighter in the grid.
	Sense(senses []scenarios.FighterSenses)
}
