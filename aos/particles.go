package aos

// particles: whole records, packed toward the front as the dead drop out.
//
//	before  [a 32][dead][b 32][dead][c 32]
//	after   [a 32][b 32][c 32][new ][new ]
//
// A tick reads and writes 32 bytes per particle.

import (
	"slices"

	"example.com/dodbench/scenarios"
)

type particleList struct {
	in        *scenarios.Particles
	tick      int
	particles []scenarios.Particle
}

// NewParticles returns the form aos of particles: the filter is a branch.
func NewParticles(in *scenarios.Particles) scenarios.Form[[]scenarios.Particle] {
	return &particleList{in: in, particles: in.Start()}
}

func (l *particleList) Tick() {
	all, kept := l.particles, 0
	for i := range all {
		p := &all[i]
		life := p.Life - 1
		if life <= 0 {
			continue
		}
		vel := p.Vel.Scale(scenarios.ParticleDrag)
		vel.Y -= scenarios.ParticleFall
		to := &all[kept]
		to.Pos, to.Vel, to.Life, to.ID = p.Pos.Add(vel.Scale(scenarios.TickSeconds)), vel, life, p.ID
		kept++
	}
	l.emit(kept)
}

// emit writes the tick's new particles from row on.
func (l *particleList) emit(row int) {
	bursts, lives, id := l.in.Emission(l.tick)
	l.tick++
	l.particles = l.particles[:row+len(lives)]
	free := l.particles[row:]
	for _, b := range bursts {
		born, spray := free[:b.Count], l.in.Spray[:b.Count]
		for i, life := range lives[:b.Count] {
			p := &born[i]
			p.Pos, p.Vel, p.Life, p.ID = b.Pos, b.Vel.Add(spray[i]), int32(life), id+uint32(i)
		}
		lives, free, id = lives[b.Count:], free[b.Count:], id+b.Count
	}
}

func (l *particleList) Snapshot() []scenarios.Particle { return slices.Clone(l.particles) }
