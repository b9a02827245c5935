package world

import (
	"cmp"
	"slices"

	"lab/rules"
)

// It keeps whole records, and gives each table a result of its own.
type World struct{ windmills, panels, wheels []rules.Generator }

func New(generators []rules.Generator) *World {
	w := &World{}
	w.add(generators)
	return w
}

func (w *World) add(generators []rules.Generator) {
	for _, g := range generators {
		table := []*[]rules.Generator{&w.windmills, &w.panels, &w.wheels}[g.Kind]
		*table = append(*table, g)
	}
}

func run(table []rules.Generator, output func(*rules.Generator) int32) (filled []rules.ID) {
	for i := range table {
		table[i].Charge += output(&table[i])
		if table[i].Charge >= rules.Full {
			table[i].Charge -= rules.Full
			filled = append(filled, table[i].ID)
		}
	}
	return filled
}

func (w *World) Tick(day rules.Day) []rules.ID {
	w.add(day.Built)
	return slices.Concat(
		run(w.windmills, func(g *rules.Generator) int32 { return g.Size * day.Wind * day.Wind }),
		run(w.panels, func(g *rules.Generator) int32 { return g.Size*day.Sun - g.Charge>>10 }),
		run(w.wheels, func(g *rules.Generator) int32 { return min(g.Size*30, day.River) }),
	)
}

func (w *World) Snapshot() []rules.Generator {
	all := slices.Concat(w.windmills, w.panels, w.wheels)
	slices.SortFunc(all, func(a, b rules.Generator) int { return cmp.Compare(a.ID, b.ID) })
	return all
}
