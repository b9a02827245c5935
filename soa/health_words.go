package soa

// health, a word at a time: an ordinary register holds eight flags, so eight loads
// give a bit for each of 64 creatures. The loop visits the set bits, and no branch
// asks a healthy creature anything.
//
//	condition  [0 1 0 0 0 0 2 0][0 0 0 1 0 0 0 0] ...    8 words a block
//	unwell     bit 8*j+k is creature j of word k
//
// For a healthy creature a tick uses 1 byte, and fetches 1.

import (
	"encoding/binary"
	"math/bits"

	"example.com/dodbench/scenarios"
)

// flagsPerBlock is how many creatures share one set of bits.
const flagsPerBlock = 64

type wordPopulation struct {
	*population
	padded []scenarios.Condition // the column of flags, filled up to whole blocks with healthy ones
}

// NewHealthByWords returns the form soa-words of health.
func NewHealthByWords(in *scenarios.Health) scenarios.Form[[]scenarios.Creature] {
	return newWordPopulation(in)
}

func newWordPopulation(in *scenarios.Health) *wordPopulation {
	blocks := (in.N + flagsPerBlock - 1) / flagsPerBlock
	p := &wordPopulation{newPopulation(in), make([]scenarios.Condition, blocks*flagsPerBlock)}
	p.condition = p.padded[:copy(p.padded, p.condition)]
	return p
}

func (p *wordPopulation) Tick() {
	p.takeHits()
	condition := p.condition
	hp, wait := p.hp[:len(condition)], p.wait[:len(condition)]
	for first := 0; first < len(condition); first += flagsPerBlock {
		for unwell := unwellIn(p.padded[first:]); unwell != 0; unwell &= unwell - 1 {
			switch i := first + firstOf(unwell); {
			case wait[i] > 0:
				wait[i]--
			case condition[i] == scenarios.Hurt && hp[i]+scenarios.Regen < scenarios.MaxHP:
				hp[i] += scenarios.Regen
			default:
				hp[i], condition[i] = scenarios.MaxHP, scenarios.Healthy
			}
		}
	}
}

// unwellIn returns a bit for each of the first 64 creatures that is hurt or dead.
func unwellIn(flags []scenarios.Condition) uint64 {
	const lowestBits = 0x0101010101010101 // of each byte
	block := flags[:flagsPerBlock:flagsPerBlock]
	word := func(k int) uint64 {
		eight := binary.LittleEndian.Uint64(block[8*k:])
		return (eight | eight>>1) & lowestBits << k // Hurt is 1, and Dead is 2
	}
	return word(0) | word(1) | word(2) | word(3) | word(4) | word(5) | word(6) | word(7)
}

// firstOf returns the creature of a block that the lowest set bit stands for.
func firstOf(unwell uint64) int {
	bit := uint(bits.TrailingZeros64(unwell))
	return int(bit%8*8 + bit/8)
}
