package main

import (
	"context"

	"example.com/dodbench/internal/gate/measure"
)

// A part is one claim about the gate, and how it is tried on the suite.
type part struct {
	name, title string
	edits       func(context.Context, *study) ([]edit, error)
	repeats     int // comparisons of each edit

	// A timed part makes each comparison twice, idle and loaded.
	timed     bool
	counted   bool    // a timed part takes the counts too
	threshold float64 // for timings, if not the default
	bench     string  // if set, the one benchmark of a timed part; otherwise each comparison takes the next shard
	mayMiss   float64 // the share of the plants that the target lets go
}

func parts() []part {
	these := func(edits ...edit) func(context.Context, *study) ([]edit, error) {
		return func(context.Context, *study) ([]edit, error) { return edits, nil }
	}
	allHarmless := append(append(harmlessEdits(), heapEdits()...), heldOutEdits()...)
	return []part{
		{name: "work", title: "2% more work", edits: these(moreWork()...), repeats: 1},
		{name: "struct", title: "A hot struct grown past a cache line", edits: these(grownStructs()...), repeats: 1},
		{name: "allocation", title: "One allocation per tick", edits: these(extraAllocations()...), repeats: 1},
		{name: "harmless", title: "Harmless edits", edits: these(harmlessEdits()...), repeats: 1},
		{name: "heap", title: "Harmless edits of the heap", edits: these(heapEdits()...), repeats: 1},
		{name: "held-out", title: "Harmless edits, held out", edits: these(heldOutEdits()...), repeats: 1},
		{name: "identical", title: "Identical code", edits: these(edit{name: "none"}), repeats: 60, timed: true, counted: true},
		{name: "harmless-timed", title: "All harmless edits", edits: these(allHarmless...), repeats: 1, timed: true},
		{
			name: "slowdown", title: "2% slower, unseen by counts, at a threshold of 1%", edits: calibratedSlowdown,
			repeats: 20, timed: true, counted: true, threshold: 0.01, bench: slowedPattern, mayMiss: 0.05,
		},
	}
}

// A load is what else the machine does. It ends the name of a series of comparisons.
type load string

const (
	idle   load = ""
	loaded load = "-loaded"
)

func (p part) loads() []load {
	if p.timed {
		return []load{idle, loaded}
	}
	return []load{idle}
}

// config returns the settings of one comparison.
func (p part) config(c measure.Config, number, shards int) *measure.Config {
	c.SkipCounts = p.timed && !p.counted
	if p.timed && p.bench == "" {
		c.Shard = measure.Shard{Index: 1 + number%shards, Count: shards}
	}
	return &c
}
