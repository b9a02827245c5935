package soa

// particles, with vectors: eight lives give an 8-bit mask, and the mask picks a
// permutation that packs the living to the left of every column's register.
//
//	life  [3 1 5 1 2 1 1 4]  ->  mask 10101001
//	posX  [a . b . c . . d]  ->  [a b c d ? ? ? ?], and the row to write moves on by 4
//
// AVX-512 takes sixteen. A tick reads and writes 32 bytes per particle, in 8 streams.
// The hot loops are Sparks.Step and Sparks.Emit in simd/sparks.go.

import (
	"example.com/dodbench/scenarios"
	"example.com/dodbench/soa/simd"
)

type vectorParticles struct {
	*particleColumns
	sparks simd.Sparks
}

// NewParticlesSIMD returns the form soa-simd of particles.
func NewParticlesSIMD(in *scenarios.Particles) scenarios.Form[[]scenarios.Particle] {
	c := newParticleColumns(in)
	var spray [3][]float32
	for _, v := range in.Spray {
		spray = [3][]float32{append(spray[0], v.X), append(spray[1], v.Y), append(spray[2], v.Z)}
	}
	return &vectorParticles{c, simd.Sparks{
		Pos: c.pos, Vel: c.vel, Life: c.life, ID: c.id, Spray: spray,
		Drag: scenarios.ParticleDrag, Fall: scenarios.ParticleFall, Seconds: scenarios.TickSeconds,
	}}
}

func (c *vectorParticles) Tick() {
	row := c.sparks.Step(0, c.count)
	bursts, lives, id := c.in.Emission(c.tick)
	c.tick++
	var burst simd.Burst
	for i := range bursts {
		b := &bursts[i]
		burst.Pos[0], burst.Pos[1], burst.Pos[2] = b.Pos.X, b.Pos.Y, b.Pos.Z
		burst.Vel[0], burst.Vel[1], burst.Vel[2] = b.Vel.X, b.Vel.Y, b.Vel.Z
		burst.Lives, burst.FirstID = lives[:b.Count], id
		c.sparks.Emit(row, &burst)
		row, lives, id = row+int(b.Count), lives[b.Count:], id+b.Count
	}
	c.count = row
}
