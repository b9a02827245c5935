package soa

// teams, filtered: on every tick the team fields become bit masks, and the set
// bits fill a scratch table. Map and reduce then run over that.
//
//	team     [2][0][3][1][2][0][1] ...
//	mask      0  1  0  0  0  1  0  ...    64 units a word
//	scratch  [id 1, x, y][id 5, x, y] ... as three columns, 12 bytes a row
//
// A tick reads 1 byte per unit twice, and copies 12 per threat or target.
// Map and reduce are AvoidAll and ConsiderAll in scenarios/teams_seekers.go.

import (
	"encoding/binary"
	"math/bits"
	"slices"

	"example.com/dodbench/scenarios"
)

// teamBlock is how many units share one mask.
const teamBlock = 64

type filteredTeamWorld struct {
	*teamWorld
	padded []scenarios.Team // the team column, filled up to whole blocks with bystanders
	masks  []uint64
	ids    []uint32 // the scratch table
	x, y   []float32
}

// NewTeamsFiltered returns the form soa-filter of teams.
func NewTeamsFiltered(in *scenarios.Teams) scenarios.Form[scenarios.TeamsState] {
	return newFilteredTeamWorld(in)
}

func newFilteredTeamWorld(in *scenarios.Teams) *filteredTeamWorld {
	rows := max(in.Capacity(scenarios.TeamThreats), in.Capacity(scenarios.TeamTargets))
	w := &filteredTeamWorld{
		teamWorld: newTeamWorld(in), ids: make([]uint32, rows), x: make([]float32, rows), y: make([]float32, rows),
	}
	w.padded = slices.Concat(w.team, slices.Repeat([]scenarios.Team{scenarios.TeamCount - 1}, -in.N&(teamBlock-1)))
	w.team, w.masks = w.padded[:in.N], make([]uint64, len(w.padded)/teamBlock)
	return w
}

func (w *filteredTeamWorld) Tick() {
	w.changeTeams()
	w.seekers.Forget()
	_, x, y := w.members(scenarios.TeamThreats)
	for i := range w.seekers {
		w.seekers[i].AvoidAll(x, y)
	}
	ids, x, y := w.members(scenarios.TeamTargets)
	for i := range w.seekers {
		w.seekers[i].ConsiderAll(ids, x, y)
	}
	w.steer()
}

// members fills the scratch table with one team. Its three steps are apart
// because one loop for all of them runs out of registers.
func (w *filteredTeamWorld) members(of scenarios.Team) (ids []uint32, x, y []float32) {
	markTeam(w.masks, w.padded, of)
	ids = w.ids[:listMarked(w.ids, w.masks)]
	x, y = w.x[:len(ids)], w.y[:len(ids)]
	pos := w.pos
	for row, id := range ids {
		p := pos[id]
		x[row], y[row] = p.X, p.Y
	}
	return ids, x, y
}

// markTeam sets a bit for each member of a team. It tests eight fields at once in
// an ordinary register, and relies on a team's fitting in two bits.
func markTeam(masks []uint64, teams []scenarios.Team, of scenarios.Team) {
	const everyByte = 0x0101010101010101
	const gather = 0x0102040810204080 // a product with it has bit 0 of byte i in bit 56+i
	wanted := uint64(of) * everyByte
	eight := func(fields []scenarios.Team) uint64 {
		differs := binary.LittleEndian.Uint64(fields) ^ wanted
		return everyByte &^ (differs | differs>>1) * gather >> 56
	}
	for i := range masks {
		b := teams[i*teamBlock:][:teamBlock:teamBlock]
		masks[i] = eight(b) | eight(b[8:])<<8 | eight(b[16:])<<16 | eight(b[24:])<<24 |
			eight(b[32:])<<32 | eight(b[40:])<<40 | eight(b[48:])<<48 | eight(b[56:])<<56
	}
}

// listMarked writes the numbers of the set bits to ids, and returns their count.
func listMarked(ids []uint32, masks []uint64) (count int) {
	for i, mask := range masks {
		for ; mask != 0; mask &= mask - 1 {
			ids[count] = uint32(i*teamBlock + bits.TrailingZeros64(mask))
			count++
		}
	}
	return count
}
