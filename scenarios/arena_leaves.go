package scenarios

// The leaves of the fighters' behavior tree:
//
//	first that succeeds
//	├── Wounded, and then the first of: SeesEnemy and Flee; Resupply
//	├── Unarmed and Resupply
//	├── SeesEnemy, and then the first of: InRange and Attack; Chase
//	└── Patrol
//
// Each action sets an intent and succeeds. What a fighter remembers is in that
// intent and not in the tree, so that a snapshot holds all of it.

// A FighterMode is the action that a fighter took last.
type FighterMode int32

// The modes, one for each action.
const (
	FighterPatrols FighterMode = iota
	FighterChases
	FighterAttacks
	FighterFlees
	FighterResupplies
)

// A FighterIntent is the outcome of thinking.
type FighterIntent struct {
	Heading Vec2
	Mode    FighterMode
	Steps   int32 // left in this leg of a patrol
	Legs    int32 // of patrols so far
}

// Wounded reports whether one more hit would kill.
func (b FighterBody) Wounded() bool { return b.HP <= bulletDamage }

// Unarmed reports whether the gun is empty.
func (g FighterGun) Unarmed() bool { return g.Ammo == 0 }

// InRange reports whether the enemy in sight is near enough to shoot at.
func (s FighterSenses) InRange() bool { return s.Enemy.LenSq() < gunRange*gunRange }

// Flee heads away from the enemy.
func (i *FighterIntent) Flee(enemy Vec2) { i.Mode, i.Heading = FighterFlees, enemy.unit().scale(-1) }

// Chase heads for the enemy.
func (i *FighterIntent) Chase(enemy Vec2) { i.Mode, i.Heading = FighterChases, enemy.unit() }

// Attack circles the enemy, at half speed.
func (i *FighterIntent) Attack(enemy Vec2) {
	i.Mode, i.Heading = FighterAttacks, Vec2{-enemy.Y, enemy.X}.unit().scale(0.5)
}

// Resupply heads for the pickup of the block that the fighter is in.
func (i *FighterIntent) Resupply(in *Arena, pos Vec2) {
	x, y := min(int(pos.X)/pickupSpacing, in.blocks-1), min(int(pos.Y)/pickupSpacing, in.blocks-1)
	i.Mode, i.Heading = FighterResupplies, in.stations[y*in.blocks+x].Sub(pos).unit()
}

// Patrol keeps its heading for some steps, and then takes a random one.
func (i *FighterIntent) Patrol(in *Arena, id uint32) {
	if i.Steps--; i.Steps < 0 || i.Mode != FighterPatrols {
		d := newDice(in.Seed+2, int(i.Legs), int(id))
		*i = FighterIntent{d.inSquare(-1, 1).unit(), FighterPatrols, int32(8 + d.below(16)), i.Legs + 1}
	}
}
