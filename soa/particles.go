package soa

// particles: a column for every number, each packed toward the front as the dead
// drop out.
//
//	life  [3][1][5][1][2]  ->  [2][4][1][new][new]
//	posX  [a][.][b][.][c]  ->  [a][b][c][new][new]    posY, posZ, velX, velY, velZ, id
//
// A tick reads and writes 32 bytes per particle, in 8 streams.

import "example.com/dodbench/scenarios"

type particleColumns struct {
	in       *scenarios.Particles
	tick     int
	count    int // rows in use
	pos, vel [3][]float32
	life     []int32
	id       []uint32
}

// NewParticles returns the form soa of particles: the filter is a branch.
func NewParticles(in *scenarios.Particles) scenarios.Form[[]scenarios.Particle] {
	return newParticleColumns(in)
}

func newParticleColumns(in *scenarios.Particles) *particleColumns {
	floats := staggeredColumns(6, in.N)
	c := &particleColumns{
		in: in, count: in.N, pos: [3][]float32(floats), vel: [3][]float32(floats[3:]),
		life: make([]int32, in.N), id: make([]uint32, in.N),
	}
	for i, p := range in.Start() {
		c.pos[0][i], c.pos[1][i], c.pos[2][i] = p.Pos.X, p.Pos.Y, p.Pos.Z
		c.vel[0][i], c.vel[1][i], c.vel[2][i] = p.Vel.X, p.Vel.Y, p.Vel.Z
		c.life[i], c.id[i] = p.Life, p.ID
	}
	return c
}

func (c *particleColumns) Tick() {
	const drag, fall, seconds = scenarios.ParticleDrag, scenarios.ParticleFall, scenarios.TickSeconds
	n, kept := c.count, 0
	px, py, pz := c.pos[0][:n], c.pos[1][:n], c.pos[2][:n]
	vx, vy, vz := c.vel[0][:n], c.vel[1][:n], c.vel[2][:n]
	lives, ids := c.life[:n], c.id[:n]
	for i := range n {
		life := lives[i] - 1
		if life <= 0 {
			continue
		}
		x, y, z := float32(vx[i]*drag), float32(vy[i]*drag)-fall, float32(vz[i]*drag)
		px[kept], py[kept], pz[kept] = px[i]+float32(x*seconds), py[i]+float32(y*seconds), pz[i]+float32(z*seconds)
		vx[kept], vy[kept], vz[kept], lives[kept], ids[kept] = x, y, z, life, ids[i]
		kept++
	}
	c.emit(kept)
}

// emit writes the tick's new particles from row on.
func (c *particleColumns) emit(row int) {
	bursts, lives, id := c.in.Emission(c.tick)
	c.tick++
	for i := range bursts {
		b := &bursts[i]
		c.burst(row, b, lives[:b.Count], id)
		row, lives, id = row+int(b.Count), lives[b.Count:], id+b.Count
	}
	c.count = row
}

// burst fills the columns in two loops, because one would run out of registers.
func (c *particleColumns) burst(row int, b *scenarios.ParticleBurst, lives []uint8, id uint32) {
	n, pos, vel := len(lives), b.Pos, b.Vel
	vx, vy, vz := c.vel[0][row:][:n], c.vel[1][row:][:n], c.vel[2][row:][:n]
	for i, spray := range c.in.Spray[:n] {
		vx[i], vy[i], vz[i] = vel.X+spray.X, vel.Y+spray.Y, vel.Z+spray.Z
	}
	px, py, pz := c.pos[0][row:][:n], c.pos[1][row:][:n], c.pos[2][row:][:n]
	left, ids := c.life[row:][:n], c.id[row:][:n]
	for i, life := range lives {
		px[i], py[i], pz[i], left[i], ids[i] = pos.X, pos.Y, pos.Z, int32(life), id+uint32(i)
	}
}

func (c *particleColumns) Snapshot() []scenarios.Particle {
	all := make([]scenarios.Particle, c.count)
	for i := range all {
		all[i] = scenarios.Particle{
			Pos:  scenarios.Vec3{X: c.pos[0][i], Y: c.pos[1][i], Z: c.pos[2][i]},
			Vel:  scenarios.Vec3{X: c.vel[0][i], Y: c.vel[1][i], Z: c.vel[2][i]},
			Life: c.life[i], ID: c.id[i],
		}
	}
	return all
}
