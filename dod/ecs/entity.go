package ecs

import (
	"fmt"
	"math"
)

// An Entity is an identity and nothing else: a slot in its world, and the
// generation that tells it from the earlier and later users of that slot.
// A world never issues the same Entity twice, and never issues zero.
// An Entity has a meaning only in the world that issued it.
type Entity uint64

func newEntity(slot, generation uint32) Entity { return Entity(generation)<<32 | Entity(slot) }

func (e Entity) slot() uint32       { return uint32(e) }
func (e Entity) generation() uint32 { return uint32(e >> 32) }

// String returns the slot and the generation, as in "7v2".
func (e Entity) String() string { return fmt.Sprintf("%dv%d", e.slot(), e.generation()) }

const (
	noSlot         = math.MaxUint32     // ends the list of free slots
	lastGeneration = math.MaxUint32 - 1 // leaves room for stampOf
	maxSlots       = math.MaxInt32
)

// A registry issues entities.
//
// A slot in use holds its entity. A free slot holds the number of the next
// free slot, which is never its own, and the generation of its next user.
// So one comparison answers whether an id is alive.
type registry struct {
	roster // by slot
	free   uint32
	live   int
}

func (r *registry) alive(e Entity) bool {
	return uint(uint32(e)) < uint(len(r.entities)) && r.entities[uint32(e)] == e
}

func (r *registry) issue() Entity {
	r.live++
	if r.free == noSlot {
		r.addSlot()
	}
	slot := r.free
	link := r.entities[slot]
	e := newEntity(slot, link.generation())
	r.entities[slot], r.free = e, link.slot()
	return e
}

// issueMany appends n new entities to list.
func (r *registry) issueMany(list []Entity, n int) []Entity {
	list = spare(list, n)
	for range n {
		list = append(list, r.issue())
	}
	return list
}

func (r *registry) addSlot() {
	if len(r.entities) == maxSlots {
		panic(errFull)
	}
	r.free = uint32(len(r.entities))
	r.entities = append(spare(r.entities, 1), newEntity(noSlot, 1))
}

func (r *registry) release(e Entity) {
	r.live--
	if e.generation() == lastGeneration {
		// Rather than let its generation wrap, the slot retires for good.
		r.entities[e.slot()] = newEntity(noSlot, 0)
		return
	}
	r.entities[e.slot()], r.free = newEntity(r.free, e.generation()+1), e.slot()
}
