package ecs_test

import (
	"math"
	"reflect"
	"testing"

	"example.com/dodbench/dod/ecs"
)

func types(list ...ecs.Type) []ecs.Type { return list }

var (
	positionType = ecs.TypeOf[Position]()
	velocityType = ecs.TypeOf[Velocity]()
	frozenType   = ecs.TypeOf[Frozen]()
)

func TestSubjectReachesNothingUndeclared(t *testing.T) {
	eachStorage(t, func(f *fixture) {
		t := f.t
		e := f.movers(1)[0]
		s, err := f.Subject("radar", ecs.Access{Reads: types(positionType)})
		if err != nil {
			t.Fatal(err)
		}
		pos, later := ecs.Read[Position](s), s.Commands()
		if !pos.Has(e) || !s.Alive(e) || s.Query(pos).Count() != 1 {
			t.Error("the subject does not see what it declared")
		}
		for _, c := range []struct {
			refusal string
			attempt func()
		}{
			{"read Velocity", func() { ecs.Read[Velocity](s) }},
			{"read Luggage", func() { ecs.Read[Luggage](s) }}, // unknown to the world
			{"write Position", func() { ecs.Write[Position](s) }},
			{"read Velocity", func() { s.Query(pos, f.vel) }},
			{"read Frozen", func() { s.Query(pos).Without(f.frozen) }},
			{"write Position", func() { f.pos.AddLater(later, e, Position{}) }},
			{"write Position", func() { f.pos.RemoveLater(later, e) }},
			{"create entities", func() { later.Create() }},
			{"destroy entities", func() { later.Destroy(e) }},
		} {
			wantPanic(t, c.attempt, `subject "radar"`, c.refusal)
		}
		if later.Apply(); f.Len() != 1 || !pos.Has(e) {
			t.Error("a refused command was recorded")
		}
	})
}

func TestReadOnlyTypesDoNotConvertToWritableOnes(t *testing.T) {
	for from, to := range map[reflect.Type]reflect.Type{
		reflect.TypeFor[ecs.Reader[Position]](): reflect.TypeFor[ecs.Writer[Position]](),
		reflect.TypeFor[ecs.Values[Position]](): reflect.TypeFor[ecs.Refs[Position]](),
	} {
		if from.ConvertibleTo(to) {
			t.Errorf("%v converts to %v", from, to)
		}
	}
}

func TestMisuseIsAnsweredInWords(t *testing.T) {
	eachStorage(t, func(f *fixture) {
		t := f.t
		other := newFixture(f.storage)
		other.movers(1)
		e := f.movers(1)[0]
		wantPanic(t, func() { f.Query(other.pos) }, "another world")
		wantPanic(t, func() { f.Template(ecs.Writer[Position]{}) }, "or to none")
		wantPanic(t, func() { f.DestroyAll(other.Query()) }, "another world")
		wantPanic(t, func() { f.pos.AddLater(other.Commands(), e, Position{}) }, "another world")
		wantPanic(t, func() { f.pos.Init(ecs.Draft{}, Position{}) }, "Draft")
		wantPanic(t, func() { f.Template().CreateBatch(-1, nil) }, "-1 entities")
		wantPanic(t, func() { f.Template().CreateBatch(math.MaxInt, nil) }, "has room for")
		var zero ecs.Writer[Position]
		for _, use := range []func(){
			func() { zero.Add(e, Position{}) }, func() { zero.Remove(e) },
			func() { zero.AddAll(f.Query(), Position{}) }, func() { zero.RemoveAll(f.Query()) },
			func() { ecs.Template{}.Create() }, func() { ecs.Template{}.CreateBatch(1, nil) },
		} {
			wantPanic(t, use, "must come from")
		}
		mine := f.Commands()
		f.pos.RemoveLater(mine, e)
		wantPanic(t, func() { other.pos.RemoveLater(mine, e) }, "another world")
		for chunk := range f.Query(f.pos).Chunks() {
			wantPanic(t, func() { f.vel.Column(chunk) }, "Velocity", "does not require")
			wantPanic(t, func() { other.pos.Column(chunk) }, "Position", "another world")
			if column := f.pos.Column(chunk); cap(column) != len(column) {
				t.Error("append could write past the chunk")
			}
		}
		for page := range f.Query(f.pos).Pages() {
			wantPanic(t, func() { f.vel.Refs(page) }, "Velocity", "does not require")
		}
		if _, err := f.Subject("s", ecs.Access{Reads: types(ecs.Type{})}); err == nil {
			t.Error("the zero Type was accepted")
		}
	})
	wantPanic(t, func() { ecs.NewWorld(7) }, "Storage(7)")
	if n := (ecs.Query{}).Without().Count(); n != 0 {
		t.Errorf("the zero Query selects %d entities", n)
	}
}

func addEight[T any](w *ecs.World, e ecs.Entity) {
	ecs.Write[[1]T](w).Add(e, [1]T{})
	ecs.Write[[2]T](w).Add(e, [2]T{})
	ecs.Write[[3]T](w).Add(e, [3]T{})
	ecs.Write[[4]T](w).Add(e, [4]T{})
	ecs.Write[[5]T](w).Add(e, [5]T{})
	ecs.Write[[6]T](w).Add(e, [6]T{})
	ecs.Write[[7]T](w).Add(e, [7]T{})
	ecs.Write[[8]T](w).Add(e, [8]T{})
}

func TestWorldHolds64ComponentTypes(t *testing.T) {
	for _, storage := range storages {
		w := ecs.NewWorld(storage)
		e := w.Create()
		for _, add := range []func(*ecs.World, ecs.Entity){addEight[red], addEight[green], addEight[blue],
			addEight[int], addEight[uint], addEight[bool], addEight[string], addEight[byte]} {
			add(w, e)
		}
		last := w.Query(ecs.Read[[8]byte](w))
		if last.Count() != 1 || !w.Destroy(e) || last.Count() != 0 {
			t.Errorf("%v: the 64th type does not work", storage)
		}
		wantPanic(t, func() { ecs.Read[Position](w) }, "Position", "at most 64")
	}
}
