package aos

// guards: the tree is one array, and guards are 6-byte structs.
//
//	tree    [node|node|node|node] ...       in pre-order, with its jumps worked out
//	flat    [bits counts][bits counts] ...  20 bytes for each guard
//	guards  [6][6][6] ...
//
// The form flat takes one guard through the array at a time (bt/flat.go). The
// form batch-aos takes all guards through one node at a time (bt/batchpass.go),
// but still calls a leaf for each guard. A tick uses the guard's 6 bytes, 2 of its
// senses, and the engine's state for the nodes that it reaches.

import (
	"example.com/dodbench/bt"
	"example.com/dodbench/internal/forms/guardpost"
	"example.com/dodbench/scenarios"
)

// NewGuardsFlat returns the form flat of guards.
func NewGuardsFlat(in *scenarios.Guards) scenarios.Form[[]scenarios.GuardState] {
	return guardpost.OfRecords(in, bt.Flat, guardpost.Plan{Group: guardpost.BySquad})
}

// NewGuardsBatch returns the form batch-aos of guards.
func NewGuardsBatch(in *scenarios.Guards) scenarios.Form[[]scenarios.GuardState] {
	return guardpost.OfRecords(in, bt.Batch, guardpost.Plan{Group: guardpost.BySquad})
}
