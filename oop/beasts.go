package oop

// beasts: objects in mixed order, each with a pointer to the behavior of its species.
//
//	list  [ptr]      [ptr]       [ptr] ...           8 bytes each
//	        |          |           |
//	heap  [species 5|beast 32] [species 40|beast 32] ...  48 bytes each
//	          |                    |
//	code  [method 5]           [method 40]
//
// A tick fetches 8 + 48 bytes of data per beast, and a whole method of code unless that
// is still in the instruction cache. A question reads a field of the object.

import (
	"slices"

	"example.com/dodbench/internal/forms/species"
	"example.com/dodbench/scenarios"
)

type beast struct {
	behavior species.Species
	scenarios.Beast
}

func (b *beast) become(number uint8) { b.Species, b.behavior = number, species.All[number] }

type herd struct {
	in      *scenarios.Beasts
	tick    int
	beasts  []*beast // by id
	answers []uint8
}

// NewBeasts returns the form oop of beasts.
func NewBeasts(in *scenarios.Beasts) scenarios.Form[scenarios.Herd] { return newHerd(in) }

func newHerd(in *scenarios.Beasts) *herd {
	h := &herd{in: in, beasts: make([]*beast, in.N), answers: make([]uint8, in.Asks)}
	for id := range h.beasts {
		b := &beast{Beast: in.Beast(id)}
		b.become(b.Species)
		h.beasts[id] = b
	}
	return h
}

func (h *herd) Tick() {
	for _, morph := range h.in.Morphs(h.tick) {
		b := h.beasts[morph.ID]
		b.become(morph.After(b.Species))
	}
	for _, b := range h.beasts {
		b.behavior.Think(&b.BeastMind)
	}
	h.answer()
	h.tick++
}

func (h *herd) answer() {
	beasts, answers := h.beasts, h.answers
	for i, id := range h.in.Questions(h.tick) {
		answers[i] = beasts[id].Species
	}
}

func (h *herd) Snapshot() scenarios.Herd {
	all := make([]scenarios.Beast, len(h.beasts))
	for id, b := range h.beasts {
		all[id] = b.Beast
	}
	return scenarios.Herd{Beasts: all, Answers: slices.Clone(h.answers)}
}
