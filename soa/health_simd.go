package soa

// health, with vectors: 32 flags are tested at once. Where any is set, all 32
// creatures go through every case, and masks choose the results.
//
//	condition  [0 0 0 ... 0][0 1 0 ... 2]
//	             skipped      recovered without a branch
//
// A tick fetches between 1 and 9 bytes per creature.
// The hot loop is Recovery.Step in simd/recovery.go.

import (
	"example.com/dodbench/internal/pool"
	"example.com/dodbench/scenarios"
	"example.com/dodbench/soa/simd"
)

type vectorPopulation struct {
	*population
	recovery simd.Recovery
}

// NewHealthSIMD returns the form soa-simd of health.
func NewHealthSIMD(in *scenarios.Health) scenarios.Form[[]scenarios.Creature] {
	return newVectorPopulation(in)
}

func newVectorPopulation(in *scenarios.Health) *vectorPopulation {
	p := newPopulation(in)
	return &vectorPopulation{p, simd.Recovery{
		Condition: p.condition, HP: p.hp, Wait: p.wait, Regen: scenarios.Regen, MaxHP: scenarios.MaxHP,
	}}
}

func (p *vectorPopulation) Tick() {
	p.takeHits()
	p.recovery.Step(0, len(p.condition))
}

// creaturesPerWorker is the least work that repays handing it to another core.
const creaturesPerWorker = 32768

// parallelPopulation deals the hits on one core and recovers on all of them.
type parallelPopulation struct {
	*vectorPopulation
	workers     *pool.Pool
	parts       int
	recoverPart func(part int)
}

// NewHealthParallel returns the form soa-par of health. It has a Close method.
func NewHealthParallel(in *scenarios.Health) scenarios.Form[[]scenarios.Creature] {
	p := &parallelPopulation{vectorPopulation: newVectorPopulation(in), workers: pool.New(0)}
	p.parts = p.workers.Parts(in.N, creaturesPerWorker)
	p.recoverPart = func(part int) { p.recovery.Step(pool.Span(in.N, p.parts, part)) }
	return p
}

func (p *parallelPopulation) Tick() {
	p.takeHits()
	if p.parts == 1 { // a small tick would notice even the pool's calls
		p.recovery.Step(0, len(p.condition))
		return
	}
	p.workers.Run(p.parts, p.recoverPart)
}

func (p *parallelPopulation) Close() { p.workers.Close() }
