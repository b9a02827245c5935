package kernels

import (
	"math/rand/v2"
	"slices"
	"testing"
)

// dice returns numbers from 0 to 7.
func dice() []byte {
	random, values := rand.New(rand.NewPCG(3, 4)), make([]byte, entities)
	for i := range values {
		values[i] = byte(random.IntN(8))
	}
	return values
}

func countBelow(values []byte, limit byte) {
	for _, v := range values {
		if v < limit { // unpredictable
			sink++
		}
	}
}

var actions = [4]func(){func() { sink++ }, func() { sink-- }, func() { sink += 2 }, func() { sink -= 2 }}

func act(values []byte, _ byte) {
	for _, v := range values {
		actions[v/2]()
	}
}

func selectBelow(values []byte, limit byte) {
	latest := 0
	for i, v := range values {
		if v < limit {
			latest = i
		}
	}
	sink += latest
}

func BenchmarkBranch(b *testing.B) {
	random, periodic := dice(), make([]byte, entities)
	sorted := slices.Sorted(slices.Values(random))
	for i := range periodic {
		periodic[i] = byte(i % 4 * 2)
	}
	run := func(name string, f func([]byte, byte), values []byte, limit byte) {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				f(values, limit)
			}
		})
	}
	run("half", countBelow, random, 4)
	run("eighth", countBelow, random, 1)
	run("sorted", countBelow, sorted, 4)
	run("periodic", countBelow, periodic, 3)
	run("select", selectBelow, random, 4)
	run("calls", act, random, 0)
	run("periodic_calls", act, periodic, 0)
}
