package scenarios

// The things in arena, and the rules that concern one of them alone. Every form
// calls these, so the forms differ only in where the arguments lie.

const (
	fighterHP     = 16
	fighterAmmo   = 6
	fighterUnrest = 6 // ticks from a hit until regeneration
	fighterSpeed  = 0.1
	bulletDamage  = 6
	bulletSpeed   = 0.2
	bulletLife    = 4
	gunCooldown   = 5
	gunRange      = 0.7
	respawnTicks  = 8

	// Without a limit on a life, the teams would sort themselves into territories
	// and the fighting would die down as a run went on.
	fighterLife = 64

	// PickupWait is how long a pickup is gone once it has been taken.
	PickupWait = 8
)

// A Fighter is 128 bytes. A stage uses between 16 and 80 of them.
type Fighter struct {
	Wait     int32 // ticks until it respawns; 0 while it is alive
	Badge    FighterBadge
	Pos, Vel Vec2
	Senses   FighterSenses
	Body     FighterBody
	Gun      FighterGun
	Intent   FighterIntent
	Record   FighterRecord
	Looks    FighterLooks
}

// A FighterBadge says who a fighter is.
type FighterBadge struct{ ID, Team uint32 }

// FighterLooks is the cold data: drawing uses it, a tick does not.
type FighterLooks struct {
	Name               [16]byte
	Model, Color, Rank uint32
	Emblem             [4]byte
}

// A FighterRecord is a line of the scoreboard.
type FighterRecord struct{ Hits, Deaths int32 }

// Die counts a death, and returns the ticks to wait for the respawn.
func (r *FighterRecord) Die() (wait int32) {
	r.Deaths++
	return respawnTicks
}

// A FighterBody holds hit points, and counts the ticks of this life.
type FighterBody struct{ HP, Unrest, Age int32 }

// TakeHit is the damage of one bullet. Hits commute.
func (b *FighterBody) TakeHit() { b.HP, b.Unrest = b.HP-bulletDamage, fighterUnrest }

// Regenerate is one tick of rest.
func (b *FighterBody) Regenerate() {
	var gain int32
	if b.Unrest == 0 {
		gain = 1
	}
	b.HP, b.Unrest = min(b.HP+gain, fighterHP), max(b.Unrest-1, 0)
	b.Age++
}

// Spent reports whether a living fighter dies at the end of this tick.
func (b FighterBody) Spent() bool { return b.HP <= 0 || b.Age >= fighterLife }

// A FighterGun fires bullets.
type FighterGun struct{ Ammo, Cooldown int32 }

// Trigger is one tick of the gun, and reports whether it fires.
func (g *FighterGun) Trigger(mode FighterMode) bool {
	if !g.Cool(mode) {
		return false
	}
	g.Fire()
	return true
}

// Cool is the first half of Trigger. It reports whether Fire must follow.
func (g *FighterGun) Cool(mode FighterMode) bool {
	g.Cooldown = max(g.Cooldown-1, 0)
	return g.Cooldown|int32(mode^FighterAttacks) == 0
}

// Fire spends a round.
func (g *FighterGun) Fire() { g.Ammo, g.Cooldown = g.Ammo-1, gunCooldown }

// Resupply is what a pickup does for the fighter that takes it.
func Resupply(body *FighterBody, gun *FighterGun) { body.HP, gun.Ammo = fighterHP, fighterAmmo }

// FighterSenses is what a fighter knows of its neighbors.
type FighterSenses struct {
	Enemy     Vec2 // the way to the nearest one, if SeesEnemy
	Push      Vec2
	SeesEnemy bool
}

// Steered returns a fighter's next velocity.
func Steered(vel, heading, push Vec2) Vec2 {
	const agility = 0.4
	return Vec2{ // by axis, which is small enough to inline
		vel.X + float32((float32((heading.X+push.X)*fighterSpeed)-vel.X)*agility),
		vel.Y + float32((float32((heading.Y+push.Y)*fighterSpeed)-vel.Y)*agility),
	}
}

// A Bullet is 28 bytes.
type Bullet struct {
	Pos, Vel Vec2
	Shot     BulletShot
}

// A BulletShot is what makes a moving point a bullet.
type BulletShot struct {
	Owner FighterBadge
	Life  int32 // ticks of flight that are left
}

// Fired returns the bullet that a fighter shoots at the enemy that it senses.
func Fired(owner FighterBadge, pos, enemy Vec2) Bullet {
	return Bullet{pos, enemy.unit().scale(bulletSpeed), BulletShot{owner, bulletLife}}
}

// An ArenaPickup restores hit points and ammunition.
type ArenaPickup struct {
	ID   uint32
	Pos  Vec2
	Wait int32 // ticks until it is ready
}
