package scenarios

// ItemTraits is a set of the parts that an item has.
type ItemTraits uint32

// The seven traits, which make ItemCombinations combinations.
const (
	ItemWalks ItemTraits = 1 << iota
	ItemBreaks
	ItemHeals
	ItemIsWeapon
	ItemIsTool
	ItemIsConsumable
	ItemIsContainer

	ItemCombinations = 1 << iota
)

// An Item is 128 bytes. The parts that it does not have are zero.
type Item struct {
	Traits     ItemTraits
	Pos        Vec2
	Walker     ItemWalker
	Breakable  ItemBreakable
	Pickup     ItemPickup
	Weapon     ItemWeapon
	Tool       ItemTool
	Consumable ItemConsumable
	Container  ItemContainer
	ItemLabel
}

// ItemLabel is the cold data: a shop and an inventory use it, a tick does not.
type ItemLabel struct {
	ID, Model, Price, Weight uint32
	Name                     [16]byte
}

// Toggle gives the item one trait that it lacks, or takes away one that it has.
func (it *Item) Toggle(trait ItemTraits) {
	it.Traits ^= trait
	gains := it.Traits&trait != 0
	switch trait {
	case ItemWalks:
		setPart(&it.Walker, gains, it.ID)
	case ItemBreaks:
		setPart(&it.Breakable, gains, it.ID)
	case ItemHeals:
		setPart(&it.Pickup, gains, it.ID)
	case ItemIsWeapon:
		setPart(&it.Weapon, gains, it.ID)
	case ItemIsTool:
		setPart(&it.Tool, gains, it.ID)
	case ItemIsConsumable:
		setPart(&it.Consumable, gains, it.ID)
	case ItemIsContainer:
		setPart(&it.Container, gains, it.ID)
	}
}

func setPart[Part interface{ For(id uint32) Part }](part *Part, present bool, id uint32) {
	var value Part
	if present {
		value = value.For(id)
	}
	*part = value
}

// vary returns a number below n that is a cheap function of id.
func vary(id, n uint32) int32 { return int32((id * 0x9e3779b1 >> 16) * n >> 16) }

// An ItemWalker carries its item across the unit square.
type ItemWalker struct{ Vel Vec2 }

// For returns the part as item id gains it. So do the other parts' For methods.
func (ItemWalker) For(id uint32) ItemWalker {
	return ItemWalker{Vec2{float32(1+vary(id, 61)) / 8192, float32(1+vary(^id, 59)) / 8192}}
}

// Walk moves pos, which comes back in at the far side.
func (w ItemWalker) Walk(pos *Vec2) {
	if pos.X += w.Vel.X; pos.X >= 1 {
		pos.X--
	}
	if pos.Y += w.Vel.Y; pos.Y >= 1 {
		pos.Y--
	}
}

// itemReach is the square of the radius of the hero's reach and of a blast.
const itemReach = 0.01

// An ItemBreakable can be destroyed by blasts.
type ItemBreakable struct{ HP, MaxHP int32 }

// For returns a whole one.
func (ItemBreakable) For(id uint32) ItemBreakable {
	return ItemBreakable{1 + vary(id, 4), 4}
}

// Endure takes a point of damage if pos is near the blast. An item that is
// destroyed is replaced at once, and Endure then returns 1.
func (b *ItemBreakable) Endure(pos, blast Vec2) (broken int64) {
	if pos.Sub(blast).LenSq() < itemReach {
		if b.HP--; b.HP == 0 {
			b.HP = b.MaxHP
			return 1
		}
	}
	return 0
}

// An ItemPickup stores health for the hero.
type ItemPickup struct{ Charge, Capacity int32 }

// For returns a partly charged one.
func (ItemPickup) For(id uint32) ItemPickup { return ItemPickup{vary(id, 50), 50 + vary(^id, 50)} }

// Offer gains a point of charge, and gives all of it if pos is near the hero.
func (p *ItemPickup) Offer(pos, hero Vec2) (healed int64) {
	p.Charge = min(p.Charge+1, p.Capacity)
	if pos.Sub(hero).LenSq() < itemReach {
		healed, p.Charge = int64(p.Charge), 0
	}
	return healed
}

// An ItemWeapon strikes once in every Period.
type ItemWeapon struct{ Cooldown, Period, Damage, Dealt int32 }

// For returns one that has dealt no damage.
func (ItemWeapon) For(id uint32) ItemWeapon {
	return ItemWeapon{Cooldown: 1 + vary(id, 30), Period: 30 + vary(^id, 30), Damage: 5 + vary(id, 20)}
}

// Update counts down to the next strike.
func (w *ItemWeapon) Update() {
	if w.Cooldown--; w.Cooldown == 0 {
		w.Cooldown, w.Dealt = w.Period, w.Dealt+w.Damage
	}
}

// An ItemTool wears with use.
type ItemTool struct{ Edge, Wear, Honings int32 }

// For returns a used one.
func (ItemTool) For(id uint32) ItemTool { return ItemTool{Edge: vary(id, 256), Wear: 1 + vary(^id, 8)} }

// Update dulls the tool, and hones it when it is blunt.
func (t *ItemTool) Update() {
	if t.Edge -= t.Wear; t.Edge < 0 {
		t.Edge, t.Honings = 255, t.Honings+1
	}
}

// An ItemConsumable spoils.
type ItemConsumable struct{ Freshness, ShelfLife int32 }

// For returns one that has been on the shelf for a while.
func (ItemConsumable) For(id uint32) ItemConsumable {
	return ItemConsumable{vary(id, 100), 100 + vary(^id, 100)}
}

// Update ages it, and restocks it when it has spoiled.
func (c *ItemConsumable) Update() {
	if c.Freshness--; c.Freshness < 0 {
		c.Freshness = c.ShelfLife
	}
}

// An ItemContainer holds eight stacks of goods.
type ItemContainer struct {
	Stacks     [8]uint16
	Next, Load int32
}

// For returns an empty one.
func (ItemContainer) For(id uint32) ItemContainer { return ItemContainer{Next: vary(id, 8)} }

// Update adds to the next stack, which is emptied at 16, and keeps Load their sum.
func (c *ItemContainer) Update() {
	next := (c.Next + 1) & 7
	before := c.Stacks[next]
	after := (before + 1) & 15
	c.Next, c.Stacks[next], c.Load = next, after, c.Load+int32(after)-int32(before)
}
