package model

import "slices"

// HistoryBits is the length of the predictor's global history. A conditional
// branch adds one bit to it, and an indirect call two.
const HistoryBits = 12

const (
	historyMask = 1<<HistoryBits - 1
	strongTaken = 3
)

// A predictor has an entry for each site and history. Sites share nothing, so
// that code which does not run cannot move the counts.
type predictor struct {
	history uint32
	sites   []*branchSite // nil until the site first runs
}

type branchSite struct {
	// For a branch, an entry is a two-bit counter that predicts "taken" from 2 up.
	// For a call, it is the index of the latest target. All start at the first outcome.
	entries [1 << HistoryBits]uint8
	targets []uint32
}

func outcome(e Event) uint32 { return min(e.Value(), 1) }

// confirms takes a branch if its counter is saturated the right way, and so stays as it is.
func (p *predictor) confirms(e Event) bool {
	s, taken := p.sites[e.Site()], outcome(e)
	if s == nil || uint32(s.entries[p.history&historyMask]) != strongTaken*taken {
		return false
	}
	p.history = p.history<<1 | taken
	return true
}

// mispredicts takes a Branch or a Call.
func (p *predictor) mispredicts(e Event) bool {
	s, taken := p.sites[e.Site()], outcome(e)
	if s == nil {
		s = new(branchSite)
		p.sites[e.Site()] = s
		for i := 0; e.Kind() == Branch && i < len(s.entries); i++ {
			s.entries[i] = uint8(strongTaken * taken)
		}
	}
	entry := &s.entries[p.history&historyMask]
	predicted := *entry
	if e.Kind() == Branch {
		*entry = [2][4]uint8{{0, 0, 1, 2}, {1, 2, 3, 3}}[taken][predicted&3]
		p.history = p.history<<1 | taken
		return uint32(predicted>>1) != taken
	}
	index := slices.Index(s.targets, e.Value())
	if index < 0 {
		index = len(s.targets)
		s.targets = append(s.targets, e.Value())
	}
	*entry = uint8(index)
	p.history = p.history<<2 ^ uint32(index)
	return predicted != *entry
}
