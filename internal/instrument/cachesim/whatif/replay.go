package whatif

import (
	"slices"

	"example.com/dodbench/internal/instrument/cachesim/heap"
	"example.com/dodbench/internal/instrument/cachesim/model"
)

// A Replay gives a guest's accesses to a model of the caches for each of some changes.
type Replay struct {
	guest   *heap.Guest
	reader  model.Reader
	shadows []*shadow
	// counting is false during the warm-up.
	counting bool
	cleared  bool // the allocation in progress has cleared its object
}

// A Prediction is what some ops would cost after a change.
type Prediction struct {
	model.Counts
	Fields []model.Counts // the shares of the changed type's Fields
}

// NewReplay takes a guest that has not started, and an address that its heap will stay below.
func NewReplay(g *heap.Guest, extent uint64, changes []Change, newMachine func() *model.Machine) *Replay {
	r := &Replay{guest: g}
	for _, c := range changes {
		r.shadows = append(r.shadows, newShadow(c, newMachine(), extent, &r.counting))
	}
	g.OnAllocation = r.allocated
	return r
}

// Run replays a trace, as a part of the warm-up or of what is counted.
func (r *Replay) Run(t model.Trace, counting bool) {
	r.counting = counting
	for a := range r.reader.Accesses(t) {
		if a.Size == 0 {
			continue
		}
		site := r.guest.Site(a.Site)
		if t := r.guest.Clears(site, a.Addr); t != nil {
			r.clear(t, a)
			continue
		}
		b := r.guest.At(a.Addr)
		visits := !counting && !site.Writes && site.Role != heap.Collector
		for _, s := range r.shadows {
			if b == nil {
				s.touch(a.Site, a.Addr, a.Size)
			} else if m := s.moveOf(b.Type); m == nil || !s.move(m, b, a, visits) {
				s.touch(a.Site, a.Addr, a.Size)
			}
		}
	}
}

// clear takes an access that prepares a new object. Where the object has moved,
// it is cleared once its address is known.
func (r *Replay) clear(t *heap.Type, a model.Access) {
	r.cleared = true
	for _, s := range r.shadows {
		if m := s.moveOf(t); m == nil || m.Layout == nil {
			s.touch(a.Site, a.Addr, a.Size)
		}
		s.clearer = a.Site
	}
}

func (r *Replay) allocated(b *heap.Block) {
	if !r.cleared {
		return
	}
	for _, s := range r.shadows {
		if m := s.moveOf(b.Type); m != nil && m.Layout != nil {
			if a := (model.Access{Site: s.clearer, Addr: b.Base, Size: b.Size}); !s.move(m, b, a, false) {
				s.touch(a.Site, a.Addr, a.Size)
			}
		}
	}
	r.cleared = false
}

// Restart forgets the counts. With newObjects it also forgets the order of visits,
// as it must when a benchmark has set up again.
func (r *Replay) Restart(newObjects bool) {
	for _, s := range r.shadows {
		s.rest = model.Counts{}
		clear(s.fields)
		for _, m := range s.moves {
			if m != nil && newObjects {
				m.firstRank = m.nextRank
			}
		}
	}
}

// Predictions returns one for each change.
func (r *Replay) Predictions() (all []Prediction) {
	for _, s := range r.shadows {
		p := Prediction{Counts: s.rest, Fields: slices.Clone(s.fields)}
		for _, counts := range s.fields {
			p.Add(counts)
		}
		all = append(all, p)
	}
	return all
}
