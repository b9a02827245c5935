package kernels

import (
	"math/rand/v2"
	"testing"
)

const entities = 65536

// A body is 128 bytes, of which a step uses 24.
type body struct {
	x, y, z, vx, vy, vz float32
	cold                [104]byte
}

func (b *body) step() { b.x += b.vx; b.y += b.vy; b.z += b.vz }

type stepper interface{ step() }

func BenchmarkPointers(b *testing.B) {
	bodies := make([]stepper, entities)
	for i := range bodies {
		bodies[i] = new(body)
	}
	rand.New(rand.NewPCG(1, 2)).Shuffle(entities, func(i, j int) { bodies[i], bodies[j] = bodies[j], bodies[i] })
	for b.Loop() {
		for _, body := range bodies {
			body.step()
		}
	}
}

func stepAll(bodies []body) {
	for i := range bodies {
		bodies[i].step()
	}
}

func BenchmarkStructs(b *testing.B) {
	bodies := make([]body, entities)
	for b.Loop() {
		stepAll(bodies)
	}
}

func add(to, from []float32) {
	for i := range to {
		to[i] += from[i]
	}
}

func BenchmarkColumns(b *testing.B) {
	var columns [6][]float32
	for i := range columns {
		columns[i] = make([]float32, entities)
	}
	for b.Loop() {
		add(columns[0], columns[3])
		add(columns[1], columns[4])
		add(columns[2], columns[5])
	}
}

func BenchmarkCopy(b *testing.B) {
	to, from := make([]byte, 64*entities/2), make([]byte, 64*entities/2)
	for b.Loop() {
		copy(to, from)
	}
}

func BenchmarkClear(b *testing.B) {
	data := make([]byte, 256*entities)
	for b.Loop() {
		clear(data)
	}
}

func BenchmarkMap(b *testing.B) {
	m := map[int]int{}
	for i := range entities {
		m[i] = i
	}
	for b.Loop() {
		for i := range entities {
			sink += m[i]
		}
	}
}
