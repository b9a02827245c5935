package soa

// records, in blocks: an array of small structs of arrays, 8 records in each.
//
//	[f0 x8|f1 x8|f2 x8|f3 x8 ...][f0 x8|f1 x8|f2 x8|f3 x8 ...] ...
//	 '------ records 0 to 7 ----' '----- records 8 to 15 -----'
//
// A scan uses and fetches 8 bytes per record, a line from each block. A visit
// fetches a line for every 2 fields, and those lines are neighbors.

import "example.com/dodbench/scenarios"

// recordsPerBlock puts a pair of fields in one cache line.
const recordsPerBlock = 8

// A fieldRun is one field of all the records in a block.
type fieldRun = [recordsPerBlock]float32

type recordBlocks struct {
	in   *scenarios.Records
	tick int
	runs []fieldRun // Width to a block; the last block is padded with zeros
}

// NewRecordsBlocked returns the form soa-blocked of records.
func NewRecordsBlocked(in *scenarios.Records) scenarios.Form[[]scenarios.RecordState] {
	blocks := (in.N + recordsPerBlock - 1) / recordsPerBlock
	b := &recordBlocks{in: in, runs: make([]fieldRun, blocks*in.Width)}
	for id := range in.N {
		for field := range in.Width {
			*b.field(id, field) = in.Field(id, field)
		}
	}
	return b
}

func (b *recordBlocks) field(id, field int) *float32 {
	return &b.runs[id/recordsPerBlock*b.in.Width+field][id%recordsPerBlock]
}

func (b *recordBlocks) Tick() {
	runs, width, s := b.runs, b.in.Width, b.in.Scan(b.tick)
	for block := 0; block < len(runs); block += width {
		to, from := &runs[block+s.To], &runs[block+s.From]
		to[0] += float32(from[0] * s.Rate)
		to[1] += float32(from[1] * s.Rate)
		to[2] += float32(from[2] * s.Rate)
		to[3] += float32(from[3] * s.Rate)
		to[4] += float32(from[4] * s.Rate)
		to[5] += float32(from[5] * s.Rate)
		to[6] += float32(from[6] * s.Rate)
		to[7] += float32(from[7] * s.Rate)
	}
	b.visit()
	b.tick++
}

func (b *recordBlocks) visit() {
	runs, width, touched := b.runs, b.in.Width, b.in.Touched
	for _, v := range b.in.Visits(b.tick) {
		block, lane := runs[int(v.ID/recordsPerBlock)*width:][:touched], v.ID%recordsPerBlock
		f := 0
		for ; f < len(block)-3; f += 4 {
			block[f][lane] += v.Amount
			block[f+1][lane] += v.Amount
			block[f+2][lane] += v.Amount
			block[f+3][lane] += v.Amount
		}
		for ; f < len(block); f++ {
			block[f][lane] += v.Amount
		}
	}
}

func (b *recordBlocks) Snapshot() []scenarios.RecordState {
	return b.in.States(func(id, field int) float32 { return *b.field(id, field) })
}
