package ecs_test

import (
	"fmt"
	"strings"
	"testing"

	"example.com/dodbench/dod/ecs"
)

type (
	Position struct{ X, Y float64 }
	Velocity struct{ X, Y float64 }
	Frozen   struct{} // a tag
)

var storages = []ecs.Storage{ecs.Archetype, ecs.Sparse, ecs.Bitset}

// A fixture is a world with handles on the common components.
type fixture struct {
	*ecs.World
	t       *testing.T
	storage ecs.Storage
	pos     ecs.Writer[Position]
	vel     ecs.Writer[Velocity]
	frozen  ecs.Writer[Frozen]
}

func newFixture(storage ecs.Storage) *fixture {
	w := ecs.NewWorld(storage)
	return &fixture{w, nil, storage, ecs.Write[Position](w), ecs.Write[Velocity](w), ecs.Write[Frozen](w)}
}

// movers creates n entities, the i-th at X = i.
func (f *fixture) movers(n int) []ecs.Entity {
	mover, entities := f.Template(f.pos, f.vel), make([]ecs.Entity, n)
	for i := range entities {
		entities[i] = mover.Create()
		f.pos.Set(entities[i], Position{X: float64(i)})
		f.vel.Set(entities[i], Velocity{1, 1})
	}
	return entities
}

func eachStorage(t *testing.T, test func(*fixture)) {
	t.Helper()
	for _, storage := range storages {
		t.Run(storage.String(), func(t *testing.T) {
			f := newFixture(storage)
			f.t = t
			test(f)
		})
	}
}

// wantPanic checks that f panics with a message that has all the words.
func wantPanic(t *testing.T, f func(), words ...string) {
	t.Helper()
	defer func() {
		t.Helper()
		cause := recover()
		for _, word := range words {
			if cause == nil || !strings.Contains(fmt.Sprint(cause), word) {
				t.Errorf("got panic %v, want one with %q", cause, word)
			}
		}
	}()
	f()
}
