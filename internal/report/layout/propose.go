package layout

import (
	"cmp"
	"context"
	"slices"

	"example.com/dodbench/internal/instrument/cachesim"
	"example.com/dodbench/internal/instrument/cachesim/heap"
	"example.com/dodbench/internal/instrument/cachesim/whatif"
)

const (
	// minGain is the share of the cost of a benchmark's misses that a type must have to
	// be looked at, and that a change must remove to be proposed.
	minGain = 0.08
	// maxChangedTypes bounds the work of a replay.
	maxChangedTypes = 3
	// sameMisses is how far apart two counts may be and still be alike: placement alone moves them.
	sameMisses = 1.05
)

// A proposal is a Proposal with the change that was replayed for it.
type proposal struct {
	Proposal
	change whatif.Change
}

// candidates returns the changes that are worth a replay.
func (s *subject) candidates(line int) (changes []whatif.Change) {
	total := usualPrice.of(s.Misses)
	if total == 0 {
		return nil
	}
	byCost := slices.SortedStableFunc(slices.Values(s.types), func(a, b *usedType) int {
		return cmp.Compare(usualPrice.of(b.Misses), usualPrice.of(a.Misses))
	})
	var objects []*heap.Type
	var objectsCost float64
	for _, t := range byCost {
		if t.Own && t.Held == Objects && t.L1 > 0 && t.Live > 1 {
			objects, objectsCost = append(objects, t.usage.Type), objectsCost+usualPrice.of(t.Misses)
		}
	}
	if objectsCost >= minGain*total {
		changes = append(changes, whatif.Compacting(objects))
	}
	if len(s.types) > 0 && s.Conflict >= minGain*s.L1 {
		worst := slices.MaxFunc(s.types, func(a, b *usedType) int { return cmp.Compare(a.Conflict, b.Conflict) })
		if c, ok := whatif.Staggering(worst.usage.Type, s.result.Usage.Conflicts); ok && worst.Size > 0 {
			changes = append(changes, c)
		}
	}
	byCost = slices.DeleteFunc(byCost, func(t *usedType) bool {
		return !t.Own || usualPrice.of(t.Misses) < minGain*total
	})
	for _, t := range byCost[:min(len(byCost), maxChangedTypes)] {
		changes = append(changes, whatif.For(t.usage, line)...)
		changes = append(changes, s.innerReorders(t, line)...)
	}
	return changes
}

// innerReorders returns those of the structs in a type's fields that are longer than a line.
// It lists each such struct among the types, so that a proposal can name it.
func (s *subject) innerReorders(outer *usedType, line int) (changes []whatif.Change) {
	for _, u := range outer.usage.Inner() {
		if int(u.Size) <= line || !s.result.Usage.OwnPackages[u.Package] {
			continue
		}
		c, gains := whatif.Reordering(u, line)
		if !gains {
			continue
		}
		changes = append(changes, c)
		if s.typeOf(u.Type) == nil {
			t := s.newType(u)
			t.Within, t.Held = outer.Name, outer.Held
			s.types = append(s.types, t)
		}
	}
	return changes
}

func (s *subject) typeOf(t *heap.Type) *usedType {
	if at := slices.IndexFunc(s.types, func(u *usedType) bool { return u.usage.Key == t.Key }); at >= 0 {
		return s.types[at]
	}
	return nil
}

// Gains reports whether other misses are so much cheaper than m that a change to them would be proposed.
func (m Misses) Gains(after Misses) bool { return usualPrice.of(after) < (1-minGain)*usualPrice.of(m) }

// propose replays the candidates. It keeps those that gain, with the best first, and one of each kind for a type.
func (s *subject) propose(ctx context.Context) error {
	line := s.request.Geometry.Line
	changes := s.candidates(line)
	predictions, err := s.replay(ctx, changes)
	if err != nil {
		return err
	}
	before := usualPrice.of(s.Misses)
	gain := func(p proposal) float64 { return 1 - usualPrice.of(p.Misses)/before }
	var left []proposal
	for i, c := range changes {
		if p := s.newProposal(c, predictions[i], line); s.Gains(p.Misses) {
			left = append(left, p)
		}
	}
	slices.SortStableFunc(left, func(a, b proposal) int { return cmp.Compare(gain(b), gain(a)) })
	for len(left) > 0 {
		// Less work goes first if it leaves as few misses, and has most of the gain.
		best := left[0]
		for _, p := range left {
			asGood := p.L1 <= sameMisses*left[0].L1 && 3*gain(p) >= 2*gain(left[0])
			if asGood && p.change.Kind.Effort() < best.change.Kind.Effort() {
				best = p
			}
		}
		s.proposals = append(s.proposals, best)
		left = slices.DeleteFunc(left, func(p proposal) bool {
			return p.Kind == best.Kind && p.change.Type == best.change.Type
		})
	}
	return nil
}

// maxReplayed is how many changes one run replays. Each takes a few MiB.
const maxReplayed = 16

func (s *subject) replay(ctx context.Context, changes []whatif.Change) (all []cachesim.Prediction, err error) {
	for some := range slices.Chunk(changes, maxReplayed) {
		predictions, err := s.program.Predict(ctx, s.request, s.result, some)
		if err != nil {
			return nil, err
		}
		for i, c := range some {
			s.replayed[c.Key()] = missesOf(predictions[i].Cost)
		}
		all = append(all, predictions...)
	}
	return all, nil
}

// foreign returns the changes proposed for other benchmarks that move what s uses, and
// that have not been replayed for it. Compact and Stagger are of one benchmark's own set-up.
func (s *subject) foreign(all []*subject) (changes []whatif.Change) {
	seen := map[string]bool{}
	for _, other := range all {
		for _, p := range other.proposals {
			key := p.change.Key()
			moves := func(t *usedType) bool { return p.change.Layout(t.usage.Type) != nil }
			_, replayed := s.replayed[key]
			if other != s && !replayed && !seen[key] && slices.ContainsFunc(s.types, moves) {
				changes, seen[key] = append(changes, p.change), true
			}
		}
	}
	return changes
}

// minLoss is in L1 misses per op. Fewer are not worth a word.
const minLoss = 0.01

// addLosers names, for each of the proposals of s, the others that it would harm.
func (s *subject) addLosers(all []*subject) {
	for i := range s.proposals {
		p := &s.proposals[i]
		for _, other := range all {
			after, replayed := other.replayed[p.change.Key()]
			if replayed && other != s && len(p.Parts) > 0 && after.L1 > sameMisses*other.L1+minLoss {
				p.Losers = append(p.Losers, Loser{other.Name, other.Package, other.L1, after.L1})
			}
		}
	}
}
