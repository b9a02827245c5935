package arena

// The search for all bullets at once, on the pipeline of pairs.go. A bullet's reach
// touches one row of squares or two, and it has a probe for each.

import "example.com/dodbench/scenarios"

// A Striker finds what a tick's bullets hit. Goroutines may have one each on the same grid.
type Striker struct {
	pairFinder
	aims []aim
	hits []Hit
	_    [128]byte // keeps two of them off one cache line
}

type aim struct {
	pos    scenarios.Vec2
	owner  scenarios.FighterBadge
	victim Rank
}

// A Hit is a bullet that has found an enemy.
type Hit struct {
	Bullet        uint32 // counted from 0, in the order of Aim
	Victim, Owner uint32 // ids
}

// NewStriker returns a striker on a grid, with room for some bullets.
func NewStriker(grid *Grid, bullets int) *Striker {
	return &Striker{pairFinder: newPairFinder(grid), aims: make([]aim, 0, bullets), hits: make([]Hit, bullets)}
}

// Aim notes a bullet for the next Strike.
func (s *Striker) Aim(pos scenarios.Vec2, owner scenarios.FighterBadge) {
	s.aims = append(s.aims, aim{pos, owner, RankAt(scenarios.BulletReach)})
}

// Strike returns the hits of the bullets that were aimed since the last Strike, as
// [Grid.Nearest] finds them. They are valid until the next.
func (s *Striker) Strike() []Hit {
	entries := s.grid.entries
	for first := 0; first < len(s.aims); first += batch {
		aims := s.aims[first:min(first+batch, len(s.aims))]
		s.probeAround(aims)
		for _, p := range s.near(len(aims), scenarios.BulletReach) {
			a, e := &aims[p.asker()], &entries[p.entry()]
			a.victim = min(a.victim, RankOf(e.pos.Sub(a.pos).LenSq(), e.badge, a.owner.Team))
		}
	}
	hits, n := s.hits, 0
	for i := range s.aims {
		a := &s.aims[i]
		hits[n] = Hit{uint32(i), a.victim.ID(), a.owner.ID}
		n += OneIf(a.victim < RankAt(scenarios.BulletReach))
	}
	s.aims = s.aims[:0]
	return hits[:n]
}

// probeAround sets the probes of a batch.
func (s *Striker) probeAround(aims []aim) {
	const reach = scenarios.BulletReach
	starts, width := s.grid.starts, s.grid.width
	for i := range aims {
		pos := aims[i].pos
		left, end := int(pos.X-reach)+1, int(pos.X+reach)+2
		upper, lower := (int(pos.Y-reach)+1)*width, (int(pos.Y+reach)+1)*width
		lowerEnd := left + (end-left)*OneIf(lower != upper) // empty if the reach is in one row
		s.probes[2*i] = probe{pos, starts[upper+left], starts[upper+end]}
		s.probes[2*i+1] = probe{pos, starts[lower+left], starts[lower+lowerEnd]}
	}
}
