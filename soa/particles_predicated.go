package soa

// particles, predicated: every row is written, dead or not, and the row to write
// moves on only past the living.
//
//	life   [3][1][5][1][2]
//	write   0  1  1  2  2
//
// A tick reads and writes 32 bytes per particle, in 8 streams.

import "example.com/dodbench/scenarios"

type predicatedParticles struct{ *particleColumns }

// NewParticlesPredicated returns the form soa-predicated of particles.
func NewParticlesPredicated(in *scenarios.Particles) scenarios.Form[[]scenarios.Particle] {
	return predicatedParticles{newParticleColumns(in)}
}

func (c predicatedParticles) Tick() {
	const drag, fall, seconds = scenarios.ParticleDrag, scenarios.ParticleFall, scenarios.TickSeconds
	n, kept := c.count, 0
	px, py, pz := c.pos[0][:n], c.pos[1][:n], c.pos[2][:n]
	vx, vy, vz := c.vel[0][:n], c.vel[1][:n], c.vel[2][:n]
	lives, ids := c.life[:n], c.id[:n]
	for i := range n {
		life := lives[i] - 1
		x, y, z := float32(vx[i]*drag), float32(vy[i]*drag)-fall, float32(vz[i]*drag)
		px[kept], py[kept], pz[kept] = px[i]+float32(x*seconds), py[i]+float32(y*seconds), pz[i]+float32(z*seconds)
		vx[kept], vy[kept], vz[kept], lives[kept], ids[kept] = x, y, z, life, ids[i]
		kept += int(uint32(-life) >> 31) // 1 if life > 0
	}
	c.emit(kept)
}
