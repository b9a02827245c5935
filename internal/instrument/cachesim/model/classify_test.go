package model

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestClassifierEqualsAListInOrderOfUse(t *testing.T) {
	const held, lines = 8, 20
	level := Level{held * 64, 2}
	c, random := NewClassifier(New(Geometry{Line: 64, L1: level, L2: level, LL: level}, 1)), rand.New(rand.NewPCG(1, 2))
	var recent []uint32
	var isNew [lines]bool
	for range 10000 {
		line := random.Uint32N(lines)
		at := slices.Index(recent, line)
		if random.IntN(10) == 0 {
			c.Allocated(line*64+8, 16)
			isNew[line] = at < 0
			continue
		}
		want := Capacity
		switch {
		case at >= 0:
			want, recent = Conflict, slices.Delete(recent, at, at+1)
		case isNew[line]:
			want = FirstTouch
		}
		isNew[line], recent = false, slices.Insert(recent, 0, line)
		recent = recent[:min(len(recent), held)]
		if got := c.Touch(line * 64); got != want {
			t.Fatalf("line %d has the class %d, want %d", line, got, want)
		}
	}
}
