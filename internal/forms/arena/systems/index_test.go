package systems_test

import (
	"bytes"
	"testing"

	"example.com/dodbench/dod/ecs"
	"example.com/dodbench/internal/forms/arena"
	"example.com/dodbench/internal/forms/arena/systems"
	"example.com/dodbench/scenarios"
)

func filled(t testing.TB, c scenarios.Config) (*scenarios.Arena, systems.Index, []byte) {
	in, err := scenarios.NewArena(c)
	if err != nil {
		t.Fatal(err)
	}
	index := systems.Index{Grid: arena.NewGrid(in), Fighters: make([]ecs.Entity, in.N)}
	for id := range in.N {
		if f := in.Fighter(id); f.Wait == 0 {
			index.Grid.Add(f.Pos, f.Badge)
		}
	}
	index.Grid.Sort()
	data, err := index.AppendBinary(nil)
	if err != nil {
		t.Fatal(err)
	}
	return in, index, data
}

func TestADecodedIndexGivesTheSameAnswers(t *testing.T) {
	var decoded systems.Index // used again, at other sizes
	for _, c := range []scenarios.Config{{N: 1}, {N: 300, Seed: 1}, {N: 300, Seed: 2}, {N: 40}} {
		in, index, data := filled(t, c)
		if err := decoded.UnmarshalBinary(data); err != nil {
			t.Fatal(err)
		}
		for id := range in.N {
			if f := in.Fighter(id); decoded.Grid.Sense(f.Pos, f.Badge.Team) != index.Grid.Sense(f.Pos, f.Badge.Team) {
				t.Fatalf("%+v: fighter %d senses something else", c, id)
			}
		}
	}
}

func FuzzIndex(f *testing.F) {
	_, _, data := filled(f, scenarios.Config{N: 5})
	f.Add(data)
	f.Fuzz(func(t *testing.T, data []byte) {
		var index systems.Index
		if index.UnmarshalBinary(data) != nil {
			return
		}
		index.Grid.Sense(scenarios.Vec2{}, 0)
		if again, err := index.AppendBinary(nil); err != nil || !bytes.Equal(again, data) {
			t.Errorf("it encodes to %x, %v", again, err)
		}
	})
}
