package dod

// How the entity-component forms of items are built and read back.

import (
	"example.com/dodbench/dod/ecs"
	"example.com/dodbench/scenarios"
)

// gainable is met by the parts of an item, which know their own first value.
type gainable[T any] interface{ For(id uint32) T }

// An itemPart is the component of one trait, with the query of its loop.
type itemPart[T gainable[T]] struct {
	ecs.Writer[T]
	query ecs.Query
}

func newItemPart[T gainable[T]](world *ecs.World, also ...ecs.Handle) itemPart[T] {
	part := ecs.Write[T](world)
	return itemPart[T]{part, world.Query(append(also, part)...)}
}

func (p *itemPart[T]) toggle(e ecs.Entity, id uint32) {
	if !p.Remove(e) {
		var part T
		p.Add(e, part.For(id))
	}
}

// NewItems returns the forms ecs-archetype, ecs-sparse and ecs-bitset of items.
func NewItems(in *scenarios.Items, storage ecs.Storage) scenarios.Form[scenarios.ItemsState] {
	world := ecs.NewWorld(storage)
	pos := ecs.Write[scenarios.Vec2](world)
	w := &itemWorld{
		in: in, entities: make([]ecs.Entity, in.N),
		label: ecs.Write[scenarios.ItemLabel](world), pos: pos,
		walker:     newItemPart[scenarios.ItemWalker](world, pos),
		breakable:  newItemPart[scenarios.ItemBreakable](world, pos),
		pickup:     newItemPart[scenarios.ItemPickup](world, pos),
		weapon:     newItemPart[scenarios.ItemWeapon](world),
		tool:       newItemPart[scenarios.ItemTool](world),
		consumable: newItemPart[scenarios.ItemConsumable](world),
		container:  newItemPart[scenarios.ItemContainer](world),
	}
	var templates [scenarios.ItemCombinations]ecs.Template
	for traits := range scenarios.ItemTraits(len(templates)) {
		if in.Peak(traits) == 0 {
			continue
		}
		components := []ecs.Handle{w.label, w.pos}
		for bit, part := range w.parts() {
			if traits>>bit&1 != 0 {
				components = append(components, part)
			}
		}
		templates[traits] = world.Template(components...)
		if storage == ecs.Archetype { // give each table its final size
			templates[traits].CreateBatch(in.Peak(traits), nil)
			world.DestroyAll(world.Query())
		}
	}
	for id := range w.entities {
		it := in.Item(id)
		e := templates[it.Traits].Create()
		w.entities[id] = e
		w.label.Set(e, it.ItemLabel)
		w.pos.Set(e, it.Pos)
		w.walker.Set(e, it.Walker) // does nothing if it is not a walker
		w.breakable.Set(e, it.Breakable)
		w.pickup.Set(e, it.Pickup)
		w.weapon.Set(e, it.Weapon)
		w.tool.Set(e, it.Tool)
		w.consumable.Set(e, it.Consumable)
		w.container.Set(e, it.Container)
	}
	if storage == ecs.Archetype {
		return itemTables{w}
	}
	return w
}

// parts returns the components in the order of the traits' bits.
func (w *itemWorld) parts() []ecs.Handle {
	return []ecs.Handle{w.walker, w.breakable, w.pickup, w.weapon, w.tool, w.consumable, w.container}
}

func (w *itemWorld) Snapshot() scenarios.ItemsState {
	all, parts := make([]scenarios.Item, len(w.entities)), w.parts()
	for id, e := range w.entities {
		it := &all[id]
		for bit, part := range parts {
			if part.Has(e) {
				it.Traits |= 1 << bit
			}
		}
		it.ItemLabel, _ = w.label.Get(e)
		it.Pos, _ = w.pos.Get(e)
		it.Walker, _ = w.walker.Get(e)
		it.Breakable, _ = w.breakable.Get(e)
		it.Pickup, _ = w.pickup.Get(e)
		it.Weapon, _ = w.weapon.Get(e)
		it.Tool, _ = w.tool.Get(e)
		it.Consumable, _ = w.consumable.Get(e)
		it.Container, _ = w.container.Get(e)
	}
	return scenarios.ItemsState{Items: all, ItemTotals: w.totals}
}
