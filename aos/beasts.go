package aos

// beasts: values in mixed order, each with a tag that picks its method from a table.
//
//	[mind 24|id|species 5][mind 24|id|species 40][mind 24|id|species 12] ...
//
// A tick fetches 32 bytes of data per beast, and a whole method of code unless that is
// still in the instruction cache. A question reads the tag.

import (
	"slices"

	"example.com/dodbench/internal/forms/species"
	"example.com/dodbench/scenarios"
)

type herd struct {
	in      *scenarios.Beasts
	tick    int
	beasts  []scenarios.Beast // by id
	answers []uint8
}

// NewBeasts returns the form aos of beasts.
func NewBeasts(in *scenarios.Beasts) scenarios.Form[scenarios.Herd] {
	h := &herd{in: in, beasts: make([]scenarios.Beast, in.N), answers: make([]uint8, in.Asks)}
	for id := range h.beasts {
		h.beasts[id] = in.Beast(id)
	}
	return h
}

func (h *herd) Tick() {
	beasts, answers := h.beasts, h.answers
	for _, morph := range h.in.Morphs(h.tick) {
		b := &beasts[morph.ID]
		b.Species = morph.After(b.Species)
	}
	for i := range beasts {
		b := &beasts[i]
		species.All[b.Species].Think(&b.BeastMind)
	}
	for i, id := range h.in.Questions(h.tick) {
		answers[i] = beasts[id].Species
	}
	h.tick++
}

func (h *herd) Snapshot() scenarios.Herd {
	return scenarios.Herd{Beasts: slices.Clone(h.beasts), Answers: slices.Clone(h.answers)}
}
