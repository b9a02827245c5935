package arena

// What two neighbors mean to each other. Every search calls these, and none of
// them depends on the order in which a search meets its fighters.

import (
	"math"

	"example.com/dodbench/scenarios"
)

// NoTeam is the team of a search that accepts any fighter.
const NoTeam = math.MaxUint32

// A Rank orders fighters by distance and then by id, so the nearest is a minimum.
// The bits of floats that are not negative sort as the floats do.
type Rank uint64

// RankAt returns the rank that all within a reach are below, and no others.
func RankAt(reach float32) Rank { return Rank(math.Float32bits(reach*reach)) << 32 }

// RankOf returns the rank of a fighter in a search for the enemies of a team. A
// teammate gets the last, and without a branch, which would be mispredicted half of the time.
func RankOf(distanceSq float32, badge scenarios.FighterBadge, team uint32) Rank {
	onesIfTeammate := Rank((int64(badge.Team^team) - 1) >> 63)
	return Rank(math.Float32bits(distanceSq))<<32 | Rank(badge.ID) | onesIfTeammate
}

// ID returns whose rank it is.
func (r Rank) ID() uint32 { return uint32(r) }

const (
	// Sight is how far a fighter sees, and the width of a square of the grid.
	Sight float32 = 1

	spaceSq  = scenarios.PersonalSpace * scenarios.PersonalSpace
	pushUnit = 1024
)

// TooClose reports whether a neighbor pushes, which few do. It leaves out a distance
// of 0, whose push is 0, or every fighter would mispredict on meeting itself.
func TooClose(distanceSq float32) bool {
	return math.Float32bits(distanceSq)-1 < math.Float32bits(spaceSq)-1
}

// A Push is a sum of pushes. It is kept in integers, whose sum has no order.
type Push struct{ x, y int32 }

// Plus adds the push of a neighbor that is too close, given the way to it.
func (p Push) Plus(way scenarios.Vec2, distanceSq float32) Push {
	force := int32((spaceSq - distanceSq) * pushUnit)
	return Push{p.x - force*int32(way.X*pushUnit), p.y - force*int32(way.Y*pushUnit)}
}

// Vec2 returns the push as a fighter senses it.
func (p Push) Vec2() scenarios.Vec2 {
	const strength = 64.0 / (pushUnit * pushUnit)
	return scenarios.Vec2{X: float32(p.x) * strength, Y: float32(p.y) * strength}
}
