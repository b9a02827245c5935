package main

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"example.com/dodbench/internal/suite"
)

// A plant is a regression at one place. Those of one edit reach different
// benchmarks, so that each is judged alone.
type plant struct {
	change
	reaches []string // as "scenario/form"; all must regress
}

func in(c change, reaches ...string) plant { return plant{c, reaches} }

// formOf returns a benchmark's name as a plant gives it.
func formOf(bench string) string {
	c, _ := suite.ParseCase(bench) // the study measures only the suite
	return c.Scenario + "/" + c.Form
}

// planted returns an edit whose packages also get some declarations.
func planted(name, declarations string, plants ...plant) edit {
	e := edit{name: name, plants: plants}
	for _, p := range plants {
		e.changes = append(e.changes, p.change)
		if shared := newFile(path.Dir(p.file), declarations); declarations != "" && !slices.Contains(e.changes, shared) {
			e.changes = append(e.changes, shared)
		}
	}
	return e
}

// inTick inserts a line at the start of the Tick of a receiver.
func inTick(file, receiver, line string) change {
	return after(file, "func ("+receiver+") Tick() {", line)
}

// tickAgain makes a Tick begin with one more over a fiftieth of some slices.
func tickAgain(file, receiver string, slices ...string) change {
	self, _, _ := strings.Cut(receiver, " ")
	var cut string
	for _, s := range slices {
		cut += fmt.Sprintf("%[1]s.%[2]s = %[1]s.%[2]s[:len(%[1]s.%[2]s)/50]; ", self, s)
	}
	return inTick(file, receiver, fmt.Sprintf("if !studyBusy { whole := *%[1]s; studyBusy = true; %[2]s%[1]s.Tick(); *%[1]s, studyBusy = whole, false }", self, cut))
}

// moreWork has each form update 2% of its entities twice.
func moreWork() []edit {
	const busy = "var studyBusy bool"
	return []edit{
		planted("in the loops, and in an AVX2 kernel", busy,
			in(tickAgain("oop/rockets.go", "f *fleet", "flyers"), "rockets/oop"),
			in(tickAgain("aos/rockets.go", "f *fleet", "rockets"), "rockets/aos"),
			in(tickAgain("soa/rockets.go", "f *fleet", "details"), "rockets/soa"),
			in(after("soa/simd/flight.go", "flightVector(f, lo, lo+whole)", "flightVector(f, lo, lo+whole/50&^7)"), "rockets/soa-simd", "rockets/soa-par"),
			in(inTick("aos/health.go", "p *population", "for i := range len(p.creatures) / 50 { recoverVitals(&p.creatures[i].Vitals) }"), "health/aos"),
			in(inTick("oop/shapes.go", "l *shapeList", "for _, s := range l.shapes[:len(l.shapes)/50] { s.update(l.in.Samples) }"), "shapes/oop"),
			// Nearly all of this tick is choosing cover, which a second pass would not repeat.
			in(after("aos/alarm.go", "s.Cover = g.in.ChooseCover(g.tick, s.Pos)", "if id%49 == 0 { s.Cover = g.in.ChooseCover(g.tick, s.Pos) }"), "alarm/aos"),
			in(inTick("aos/lookup_map.go", "s *mappedShop", "queries := s.in.Queries(s.tick)\n"+
				"for i, key := range queries[:len(queries)/50] { if row, ok := s.rowOf[key]; ok { s.answers[i] = s.items[row].Price } }"), "lookup/aos-map"),
			in(after("dod/states.go", "	scene := g.perceive()", "part := func(s scenarios.SentryState) []sentryRow { return g.tables[s][:len(g.tables[s])/50] }\n"+
				"restSentries(g.moves, part(scenarios.SentryIdle)); lookAround(g.moves, part(scenarios.SentryAlerted))\n"+
				"chasePlayer(g.moves, part(scenarios.SentryChasing), scene.Player); fleePlayer(g.moves, part(scenarios.SentryFleeing), scene.Escape)"), "states/dod"),
		),
		planted("in a vector form, a worker's part, generic code and a form that allocates", busy,
			in(change{"soa/rockets_simd.go", "Tick() { f.flight.Step(0, f.relaunch()) }", "Tick() { n := f.relaunch(); f.flight.Step(0, n); f.flight.Step(0, n/50&^7) }"}, "rockets/soa-simd"),
			in(change{"soa/rockets_simd.go", "{ f.flight.Step(pool.Span(len(f.details), f.parts, part)) }",
				"{ lo, hi := pool.Span(len(f.details), f.parts, part); f.flight.Step(lo, hi); f.flight.Step(lo, lo+(hi-lo)/50&^7) }"}, "rockets/soa-par"),
			in(inTick("aos/records.go", "a *recordArray[R]", "whole, visits := a.records, a.in.Visits(a.tick)\n"+
				"a.records = whole[:len(whole)/50]; a.scan(); a.records = whole; a.visit(visits[:len(visits)/50])"), "records/aos"),
			in(inTick("soa/scene.go", "s *sceneColumns", "whole := *s; s.world, s.id = s.world[:len(s.world)/50], s.id[:len(s.id)/50]; s.update(); s.cull(); *s = whole"), "scene/soa"),
			in(inTick("oop/particles_alloc.go", "s *allocatedParticles", "for _, e := range s.effects[:len(s.effects)/50] {\n"+
				"p := e.(*particle); whole := *p; e.update(); *p = whole; e.update(); *p = whole }"), "particles/oop-alloc"),
		),
	}
}

// grownStructs makes what a tick reads of an entity lie in one more cache line, or further apart.
func grownStructs() []edit {
	const line = "_ [64]byte"
	return []edit{planted("in the entities", "",
		in(after("scenarios/rockets.go", "	Mass, Fuel, Throttle float32", line), "rockets/oop", "rockets/aos"),
		in(after("scenarios/health.go", "type CreatureDetails struct {", "_ [8]byte"), "health/aos"),
		in(after("scenarios/shapes.go", "	Type uint16", line), "shapes/oop"),
		in(after("scenarios/states.go", "type SentryBody struct {", line), "states/dod"),
		in(after("scenarios/alarm.go", "	Cover uint32", line), "alarm/aos"),
		in(after("scenarios/doors.go", "	DoorsUsed uint32", line), "doors/oop-observer"),
	)}
}

// extraAllocations reach every benchmark of the preset that has code of its own, and the libraries.
func extraAllocations() []edit {
	const kept, allocate = "var studyKept *[3]int", "studyKept = new([3]int);"
	tick := func(file, receiver string, reaches ...string) plant {
		return in(inTick(file, receiver, allocate), reaches...)
	}
	return []edit{planted("in the forms and the libraries", kept,
		tick("oop/rockets.go", "f *fleet", "rockets/oop"),
		tick("aos/rockets.go", "f *fleet", "rockets/aos"),
		tick("soa/rockets.go", "f *fleet", "rockets/soa"),
		tick("soa/rockets_simd.go", "f *vectorFleet", "rockets/soa-simd"),
		// No count of instructions gets here, since those are taken on one thread.
		in(after("internal/pool/pool.go", "	helpers := p.helpers[:parts-1]", allocate), "rockets/soa-par"),
		tick("aos/health.go", "p *population", "health/aos"),
		tick("dod/health.go", "p *population", "health/dod"),
		tick("oop/shapes.go", "l *shapeList", "shapes/oop"),
		tick("dod/states.go", "g *garrison", "states/dod"),
		tick("soa/teams.go", "w *teamWorld", "teams/soa"),
		tick("oop/doors_observer.go", "l *observedLevel", "doors/oop-observer"),
		tick("oop/particles_alloc.go", "s *allocatedParticles", "particles/oop-alloc"),
		tick("soa/particles_simd.go", "c *vectorParticles", "particles/soa-simd"),
		tick("soa/scene.go", "s *sceneColumns", "scene/soa"),
		tick("aos/lookup_map.go", "s *mappedShop", "lookup/aos-map"),
		tick("aos/records.go", "a *recordArray[R]", "records/aos"),
		tick("aos/alarm.go", "g *outpost", "alarm/aos"),
		tick("dod/items.go", "w *itemWorld", "items/ecs-sparse"),
		tick("internal/forms/guardpost/guardpost.go", "w *World", "guards/batch"),
		tick("dod/ecs/schedule.go", "s *Schedule", "arena/ecs-archetype"),
	)}
}
