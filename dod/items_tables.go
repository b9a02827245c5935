package dod

// items in archetype tables, where the same loops can go by column.
//
//	table {Walker, Pickup}  label [...]  pos [...]  Walker [...]  Pickup [...]
//	table {Weapon, Tool}    label [...]  pos [...]  Weapon [...]  Tool   [...]
//
// A tick fetches the parts that exist and nothing else, and starts a loop for each
// trait of each table. A change copies the whole item to another table.

type itemTables struct{ *itemWorld }

func (w itemTables) Tick() {
	hero, blast := w.begin()
	for table := range w.walker.query.Chunks() {
		pos := w.pos.Column(table)
		for i, walker := range w.walker.Column(table) {
			walker.Walk(&pos[i])
		}
	}
	for table := range w.breakable.query.Chunks() {
		breakables, broken := w.breakable.Column(table), int64(0)
		for i, pos := range w.pos.Column(table) {
			broken += breakables[i].Endure(pos, blast)
		}
		w.totals.Broken += broken
	}
	for table := range w.pickup.query.Chunks() {
		pickups, healed := w.pickup.Column(table), int64(0)
		for i, pos := range w.pos.Column(table) {
			healed += pickups[i].Offer(pos, hero)
		}
		w.totals.Healed += healed
	}
	w.keepTimeByColumn()
}

func (w itemTables) keepTimeByColumn() {
	for table := range w.weapon.query.Chunks() {
		weapons := w.weapon.Column(table)
		for i := range weapons {
			weapons[i].Update()
		}
	}
	for table := range w.tool.query.Chunks() {
		tools := w.tool.Column(table)
		for i := range tools {
			tools[i].Update()
		}
	}
	for table := range w.consumable.query.Chunks() {
		consumables := w.consumable.Column(table)
		for i := range consumables {
			consumables[i].Update()
		}
	}
	for table := range w.container.query.Chunks() {
		containers := w.container.Column(table)
		for i := range containers {
			containers[i].Update()
		}
	}
}
