package statediff

import (
	"math"
	"testing"
)

type details struct{ ID uint32 }

type ship struct {
	details
	Pos  struct{ X, Y float32 }
	Guns [2]int
}

type level struct {
	Ships []ship
	Score int
}

func newLevel() level {
	return level{Ships: []ship{{details: details{ID: 5}}, {details: details{ID: 17}}}}
}

func TestFirstNamesEntityAndField(t *testing.T) {
	for want, change := range map[string]func(*level){
		"": func(*level) {},
		"entity 17 of Ships, field Pos.Y: 1.1, want 0": func(l *level) { l.Ships[1].Pos.Y, l.Score = 1.1, 3 },
		"entity 5 of Ships, field Pos.X: -0, want 0":   func(l *level) { l.Ships[0].Pos.X = float32(math.Copysign(0, -1)) },
		"entity 5 of Ships, field Guns[1]: 2, want 0":  func(l *level) { l.Ships[0].Guns[1] = 2 },
		"entity 5 of Ships, field ID: 17, want 5":      func(l *level) { l.Ships[0], l.Ships[1] = l.Ships[1], l.Ships[0] },
		"field Ships: 1 elements, want 2":              func(l *level) { l.Ships = l.Ships[:1] },
		"field Score: 3, want 0":                       func(l *level) { l.Score = 3 },
	} {
		changed := newLevel()
		change(&changed)
		if got := First(changed, newLevel()); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
	if got, want := First([]int{1, 2}, []int{1, 3}), "entity 1: 2, want 3"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestCount(t *testing.T) {
	changed := newLevel()
	changed.Ships[0].Pos.X, changed.Ships[1].Guns, changed.Score = 1, [2]int{1, 1}, 1
	if got := Count(changed, newLevel()); got != 4 {
		t.Errorf("counted %d differences, want 4", got)
	}
}

func TestFirstOddFloat(t *testing.T) {
	for want, y := range map[string]float64{
		"":                                       1e-37,
		"entity 17 of Ships, field Pos.Y: 1e-40": 1e-40,
		"entity 17 of Ships, field Pos.Y: -Inf":  math.Inf(-1),
		"entity 17 of Ships, field Pos.Y: NaN":   math.NaN(),
	} {
		l := newLevel()
		l.Ships[1].Pos.Y = float32(y)
		if got := FirstOddFloat(l); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestFieldsAroundPadding(t *testing.T) {
	type padded struct {
		Flag  bool
		Score int64
		Last  uint8
	}
	rows := []padded{{}, {Flag: true}, {}, {Score: 1 << 60}, {Last: 1}}
	if got := Count(rows, make([]padded, 5)); got != 3 {
		t.Errorf("counted %d differences, want 3", got)
	}
}
