package scenarios

import (
	"cmp"
	"math"
	"slices"
)

// The rules of arena. Two teams fight on a square whose unit is the distance
// that a fighter can see. A tick has ten stages, and the dead take part only in
// the last:
//
//	move        fighters and bullets advance, and wrap at the edges
//	grid        the fighters are filed by the square that they stand in
//	damage      a bullet hits the nearest enemy within BulletReach, or flies on until it is spent
//	pickups     a ready pickup goes to the nearest fighter within PickupReach, and then waits
//	regenerate  a fighter that has not been hit for a while gains a point
//	sense       a fighter finds its nearest enemy, and is pushed by whoever is too close
//	think       a behavior tree chooses its mode and heading
//	steer       its velocity turns toward the heading and away from the push
//	shoot       an attacker with a loaded gun fires a bullet
//	life        a fighter dies of its wounds or of age; one that has been dead long enough respawns
//
// "Nearest" goes to the lowest id in a tie, and does not see across an edge. No
// stage uses what an earlier stage of the same tick created, destroyed or killed,
// so a form may make those changes at once or at the end of the tick.
const (
	BulletReach   float32 = 0.15
	PickupReach   float32 = 0.3
	PersonalSpace float32 = 0.3 // a neighbor within it pushes

	pickupSpacing = 4 // a pickup stands in each block of this many units squared
)

// ArenaState is the snapshot of arena.
type ArenaState struct {
	Fighters []Fighter
	Bullets  []Bullet // in the order of SortBullets
	Pickups  []ArenaPickup
}

// SortBullets puts bullets in order of their owners, the oldest first.
func SortBullets(bullets []Bullet) {
	slices.SortFunc(bullets, func(a, b Bullet) int {
		return cmp.Or(cmp.Compare(a.Shot.Owner.ID, b.Shot.Owner.ID), cmp.Compare(a.Shot.Life, b.Shot.Life))
	})
}

var arenaCrowding = Param{Key: "crowding", Doc: "fighters in a square as wide as they can see", Default: 1, Min: 0.25, Max: 8}

// ArenaParams returns the parameters of arena.
func ArenaParams() []Param { return []Param{arenaCrowding} }

// Arena is the input of the arena scenario. Its area grows with the number of
// fighters, so that each has as many neighbors at any n.
type Arena struct {
	N    int
	Seed uint64
	Side float32

	blocks   int    // along a side
	stations []Vec2 // where the pickups stand, row by row
}

// NewArena builds the input that c selects.
func NewArena(c Config) (*Arena, error) {
	if err := c.Check(ArenaParams()); err != nil {
		return nil, err
	}
	blocks := max(1, int(math.Round(math.Sqrt(float64(c.N)/c.value(arenaCrowding))/pickupSpacing)))
	in := &Arena{N: c.N, Seed: c.Seed, Side: float32(blocks * pickupSpacing), blocks: blocks, stations: make([]Vec2, blocks*blocks)}
	for id := range in.stations {
		d := newDice(c.Seed, -3, id)
		corner := Vec2{float32(id % blocks * pickupSpacing), float32(id / blocks * pickupSpacing)}
		// The margin keeps a fighter from reaching two pickups at once.
		in.stations[id] = corner.add(d.inSquare(1, pickupSpacing-1))
	}
	return in, nil
}

// Fighter returns fighter id as it is before the first tick. The fighters start
// in every condition, as if the battle had been going on for a while.
func (in *Arena) Fighter(id int) Fighter {
	d := newDice(in.Seed, -2, id)
	f := Fighter{
		Badge: FighterBadge{ID: uint32(id), Team: uint32(id % 2)},
		Pos:   d.inSquare(0, in.Side),
		Body:  FighterBody{HP: int32(min(fighterHP, 1+d.below(2*fighterHP))), Unrest: int32(d.below(fighterUnrest)), Age: int32(d.below(fighterLife))},
		Gun:   FighterGun{Ammo: int32(min(fighterAmmo, d.below(2*fighterAmmo))), Cooldown: int32(d.below(gunCooldown))},
		Looks: FighterLooks{Model: uint32(d.below(32)), Color: d.bits(), Rank: uint32(d.below(10))},
	}
	f.Looks.Name[0] = 'A' + byte(d.below(26))
	if d.below(8) == 0 {
		f.Body.HP, f.Wait = 0, int32(1+d.below(respawnTicks))
	}
	return f
}

// Pickups returns the pickups as they are before the first tick, in a new slice.
func (in *Arena) Pickups() []ArenaPickup {
	all := make([]ArenaPickup, len(in.stations))
	for id, pos := range in.stations {
		all[id] = ArenaPickup{ID: uint32(id), Pos: pos, Wait: vary(uint32(id), PickupWait)}
	}
	return all
}

// MaxBullets returns the most bullets that can be in flight: a gun takes longer
// to reload than a bullet to be spent.
func (in *Arena) MaxBullets() int { return in.N }

// Moved returns where something is after one tick at a velocity.
func (in *Arena) Moved(pos, vel Vec2) Vec2 {
	return Vec2{wrapAround(pos.X+vel.X, in.Side), wrapAround(pos.Y+vel.Y, in.Side)}
}

// wrapAround returns a number from 0 to side, both included.
func wrapAround(x, side float32) float32 {
	switch {
	case x < 0:
		return x + side
	case x > side:
		return x - side
	}
	return x
}

// Respawn returns what a fighter comes back with after a death. It starts at rest.
func (in *Arena) Respawn(id uint32, record FighterRecord) (Vec2, FighterBody, FighterGun) {
	d := newDice(in.Seed+1, int(record.Deaths), int(id))
	return d.inSquare(0, in.Side), FighterBody{HP: fighterHP}, FighterGun{Ammo: fighterAmmo}
}
