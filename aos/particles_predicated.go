package aos

// particles, predicated: every record is written, dead or not, and the row to
// write moves on only past the living.
//
//	read   [a][dead][b][dead][c]
//	write   0   1    1   2    2
//
// A tick reads and writes 32 bytes per particle.

import "example.com/dodbench/scenarios"

type predicatedParticles struct{ particleList }

// NewParticlesPredicated returns the form aos-predicated of particles.
func NewParticlesPredicated(in *scenarios.Particles) scenarios.Form[[]scenarios.Particle] {
	return &predicatedParticles{particleList{in: in, particles: in.Start()}}
}

func (l *predicatedParticles) Tick() {
	all, kept := l.particles, 0
	for i := range all {
		p := &all[i]
		life := p.Life - 1
		vel := p.Vel.Scale(scenarios.ParticleDrag)
		vel.Y -= scenarios.ParticleFall
		to := &all[kept]
		to.Pos, to.Vel, to.Life, to.ID = p.Pos.Add(vel.Scale(scenarios.TickSeconds)), vel, life, p.ID
		kept += int(uint32(-life) >> 31) // 1 if life > 0
	}
	l.emit(kept)
}
