package aos

// leaves: all workers go through one node at a time, so each action runs for all
// that need it before the next one starts.
//
//	worker  1  5  9  0  3  4 ...    one table is in use at a time
//	table   A  A  A  C  C  F ...
//
// A tick uses the bytes of shared. The hot loop is the same walk, in
// internal/forms/workshop, and bt/batchleaves.go calls it for each worker.

import (
	"example.com/dodbench/bt"
	"example.com/dodbench/internal/forms/workshop"
	"example.com/dodbench/scenarios"
)

// NewLeavesBatch returns the form batch-aos of leaves.
func NewLeavesBatch(in *scenarios.Leaves) scenarios.Form[[]scenarios.Worker] {
	return workshop.New(in, bt.Batch)
}
