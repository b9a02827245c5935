package model

import (
	"encoding/binary"
	"iter"
)

// A Kind says what an Event is. Kinds 1 to 8 are a load or store of that many bytes.
type Kind uint8

// The kinds that are not a plain load or store.
const (
	Length Kind = 9 + iota // Value is the size in bytes of the ranges that follow
	Range                  // Value is the start of what a copy or fill reads or writes
	Branch                 // Value is 0 if a conditional branch was not taken
	Call                   // Value is the target of an indirect call
)

// MaxSites bounds the numbers of sites.
const MaxSites = 1 << 24

// An Event is one execution of a site, which is an instruction that is traced.
type Event uint64

// NewEvent returns an event. For a load or store, value is the address.
func NewEvent(kind Kind, site, value uint32) Event {
	return Event(site)<<40 | Event(kind)<<32 | Event(value)
}

// Kind returns what happened.
func (e Event) Kind() Kind { return Kind(e >> 32) }

// Site returns where it happened.
func (e Event) Site() uint32 { return uint32(e >> 40) }

// Value returns the address, or whatever else the kind says.
func (e Event) Value() uint32 { return uint32(e) }

// EventSize is the bytes of an event in a Trace.
const EventSize = 8

// A Trace is little-endian events, the newest first. That is how a guest
// writes them, so they are read in place.
type Trace []byte

// Len returns the number of events.
func (t Trace) Len() int { return len(t) / EventSize }

// At returns the ith oldest event.
func (t Trace) At(i int) Event { return Event(binary.LittleEndian.Uint64(t[len(t)-(i+1)*EventSize:])) }

// Cut returns the n oldest events, and the rest.
func (t Trace) Cut(n int) (older, newer Trace) {
	at := len(t) - n*EventSize
	return t[at:], t[:at]
}

// Accesses returns the number of loads, stores and ranges.
func (t Trace) Accesses() (n uint64) {
	for i := range t.Len() {
		if k := t.At(i).Kind(); k < Length || k == Range {
			n++
		}
	}
	return n
}

// An Access is a load or a store, or one side of a copy or fill.
type Access struct{ Site, Addr, Size uint32 }

// A Reader finds the accesses in consecutive traces.
type Reader struct {
	length uint32 // of the next Range
}

// Accesses yields those of the next trace, the oldest first. A range may be empty.
func (r *Reader) Accesses(t Trace) iter.Seq[Access] {
	return func(yield func(Access) bool) {
		for i := range t.Len() {
			e := t.At(i)
			size := uint32(e.Kind())
			switch e.Kind() {
			case Branch, Call:
				continue
			case Length:
				r.length = e.Value()
				continue
			case Range:
				size = r.length
			}
			if !yield(Access{e.Site(), e.Value(), size}) {
				return
			}
		}
	}
}
