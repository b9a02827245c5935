package ecs

// Age gives a living entity without components its slot's last generation, as
// if the slot had been reused four billion times.
func (w *World) Age(e Entity) Entity {
	w.Destroy(e)
	w.ids.entities[e.slot()] = newEntity(w.ids.entities[e.slot()].slot(), lastGeneration)
	return w.Create()
}

// Tables returns how many archetype tables exist, and how many a query looks at.
func (w *World) Tables() (all, searched int) { return len(w.tables.all), len(w.tables.occupied) }
