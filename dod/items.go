package dod

// items: an entity for each item, a component for each part, and a loop for each
// trait. Having the component is the flag. These loops go by entity, which
// suits sparse sets and presence bits; package ecs has the diagram of each.
//
//	entity  ── label 32 ── pos 8 ── Walker ── Pickup
//	entity  ── label 32 ── pos 8 ── Weapon ── Tool ── Container
//
// A tick fetches the parts that exist, and pos once for each of the three that use
// it. Sparse sets add their indexes to that, and bitset storage its holes.

import (
	"example.com/dodbench/dod/ecs"
	"example.com/dodbench/scenarios"
)

type itemWorld struct {
	in       *scenarios.Items
	tick     int
	totals   scenarios.ItemTotals
	entities []ecs.Entity // by id

	label      ecs.Writer[scenarios.ItemLabel]
	pos        ecs.Writer[scenarios.Vec2]
	walker     itemPart[scenarios.ItemWalker]
	breakable  itemPart[scenarios.ItemBreakable]
	pickup     itemPart[scenarios.ItemPickup]
	weapon     itemPart[scenarios.ItemWeapon]
	tool       itemPart[scenarios.ItemTool]
	consumable itemPart[scenarios.ItemConsumable]
	container  itemPart[scenarios.ItemContainer]
}

func (w *itemWorld) Tick() {
	hero, blast := w.begin()
	for page := range w.walker.query.Pages() {
		walkers, pos := w.walker.Refs(page), w.pos.Refs(page)
		for row := range page.Rows() {
			walkers.At(row).Walk(pos.At(row))
		}
	}
	for page := range w.breakable.query.Pages() {
		breakables, pos := w.breakable.Refs(page), w.pos.Refs(page)
		for row := range page.Rows() {
			w.totals.Broken += breakables.At(row).Endure(*pos.At(row), blast)
		}
	}
	for page := range w.pickup.query.Pages() {
		pickups, pos := w.pickup.Refs(page), w.pos.Refs(page)
		for row := range page.Rows() {
			w.totals.Healed += pickups.At(row).Offer(*pos.At(row), hero)
		}
	}
	w.keepTime()
}

func (w *itemWorld) keepTime() {
	for page := range w.weapon.query.Pages() {
		weapons := w.weapon.Refs(page)
		for row := range page.Rows() {
			weapons.At(row).Update()
		}
	}
	for page := range w.tool.query.Pages() {
		tools := w.tool.Refs(page)
		for row := range page.Rows() {
			tools.At(row).Update()
		}
	}
	for page := range w.consumable.query.Pages() {
		consumables := w.consumable.Refs(page)
		for row := range page.Rows() {
			consumables.At(row).Update()
		}
	}
	for page := range w.container.query.Pages() {
		containers := w.container.Refs(page)
		for row := range page.Rows() {
			containers.At(row).Update()
		}
	}
}

// begin starts a tick by making its changes.
func (w *itemWorld) begin() (hero, blast scenarios.Vec2) {
	for _, change := range w.in.Changes(w.tick) {
		w.toggle(change)
	}
	w.tick++
	return w.in.Visits(w.tick - 1)
}

func (w *itemWorld) toggle(change scenarios.ItemChange) {
	switch e := w.entities[change.ID]; change.Trait {
	case scenarios.ItemWalks:
		w.walker.toggle(e, change.ID)
	case scenarios.ItemBreaks:
		w.breakable.toggle(e, change.ID)
	case scenarios.ItemHeals:
		w.pickup.toggle(e, change.ID)
	case scenarios.ItemIsWeapon:
		w.weapon.toggle(e, change.ID)
	case scenarios.ItemIsTool:
		w.tool.toggle(e, change.ID)
	case scenarios.ItemIsConsumable:
		w.consumable.toggle(e, change.ID)
	case scenarios.ItemIsContainer:
		w.container.toggle(e, change.ID)
	}
}
