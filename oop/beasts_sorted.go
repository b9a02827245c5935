package oop

// beasts, sorted: the same objects and the same call, from a list per species.
//
//	species 0  [ptr][ptr][ptr] ...
//	species 1  [ptr][ptr] ...
//
// A tick fetches 8 bytes and a line or two per beast, and each method once.

import "example.com/dodbench/scenarios"

type sortedHerd struct {
	*herd
	lists [][]*beast // by species
	rowOf []uint32   // by id
}

// NewBeastsSorted returns the form oop-sorted of beasts.
func NewBeastsSorted(in *scenarios.Beasts) scenarios.Form[scenarios.Herd] {
	h := &sortedHerd{newHerd(in), make([][]*beast, in.Species), make([]uint32, in.N)}
	for i := range h.lists {
		h.lists[i] = make([]*beast, 0, in.RoomPerSpecies)
	}
	for _, id := range in.GroupingOrder() {
		h.insert(h.beasts[id])
	}
	return h
}

func (h *sortedHerd) Tick() {
	for _, morph := range h.in.Morphs(h.tick) {
		b := h.beasts[morph.ID]
		h.remove(b)
		b.become(morph.After(b.Species))
		h.insert(b)
	}
	for _, list := range h.lists {
		for _, b := range list {
			b.behavior.Think(&b.BeastMind)
		}
	}
	h.answer()
	h.tick++
}

func (h *sortedHerd) insert(b *beast) {
	h.rowOf[b.ID] = uint32(len(h.lists[b.Species]))
	h.lists[b.Species] = append(h.lists[b.Species], b)
}

func (h *sortedHerd) remove(b *beast) {
	list := h.lists[b.Species]
	row, last := h.rowOf[b.ID], list[len(list)-1]
	list[row], h.rowOf[last.ID] = last, row
	h.lists[b.Species] = list[:len(list)-1]
}
