package oop

// guards: the tree is made of objects, and a tick is a chain of dynamic calls.
//
//	object  guard ─> [node] ─> [node] ─> [node]    38 nodes for each guard
//	        guard ─> [node] ─> [node] ─> [node]
//
//	shared  [node] ─> [node] ─> [node]             38 nodes in all
//	        [marks][marks][marks] ...              a record for each guard
//
// A tick visits about a third of the nodes. In object it fetches a line or two
// for each; in shared it fetches the guard's record. The hot loops are in
// bt/object.go and bt/sharednodes.go, and the leaves in internal/forms/guardpost.

import (
	"example.com/dodbench/bt"
	"example.com/dodbench/internal/forms/guardpost"
	"example.com/dodbench/scenarios"
)

// NewGuardsObject returns the form object of guards.
func NewGuardsObject(in *scenarios.Guards) scenarios.Form[[]scenarios.GuardState] {
	return guardpost.OfRecords(in, bt.Object, guardpost.Plan{Group: guardpost.BySquad})
}

// NewGuardsShared returns the form shared of guards.
func NewGuardsShared(in *scenarios.Guards) scenarios.Form[[]scenarios.GuardState] {
	return guardpost.OfRecords(in, bt.Shared, guardpost.Plan{Group: guardpost.BySquad})
}

// NewGuardsSharedMerged returns the form shared-merged of guards. Trees that differ
// only in their limits become one, whose conditions read each guard's own limit.
func NewGuardsSharedMerged(in *scenarios.Guards) scenarios.Form[[]scenarios.GuardState] {
	return guardpost.OfRecords(in, bt.Shared, guardpost.Plan{Group: guardpost.ByOrder})
}

// NewGuardsSharedParallel returns the form shared-par of guards. It has a Close method.
func NewGuardsSharedParallel(in *scenarios.Guards) scenarios.Form[[]scenarios.GuardState] {
	return guardpost.OfRecords(in, bt.Shared, guardpost.Plan{Group: guardpost.ByOrder, GuardsPerCore: 128})
}
