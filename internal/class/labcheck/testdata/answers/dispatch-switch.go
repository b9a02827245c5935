package world

import (
	"slices"

	"lab/rules"
)

type World struct{ all []rules.Generator }

func New(generators []rules.Generator) *World { return &World{generators} }

func (w *World) Tick(day rules.Day) (filled []rules.ID) {
	w.all = append(w.all, day.Built...)
	for i := range w.all {
		g := &w.all[i]
		switch g.Kind {
		case rules.Windmill:
			g.Charge += g.Size * day.Wind * day.Wind
		case rules.Panel:
			g.Charge += g.Size*day.Sun - g.Charge>>10
		case rules.Wheel:
			g.Charge += min(g.Size*30, day.River)
		}
		if g.Charge >= rules.Full {
			g.Charge -= rules.Full
			filled = append(filled, g.ID)
		}
	}
	return filled
}

func (w *World) Snapshot() []rules.Generator { return slices.Clone(w.all) }
