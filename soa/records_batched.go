package soa

// records, with the visits as a batch: for each field, every visit.
//
//	f0  [ ][x][ ][ ][x][x] ...    all of the visits here,
//	f1  [ ][x][ ][ ][x][x] ...    and then all of them here
//
// A scan uses 8 bytes per record, and a visit 4 of each field, as in soa. But one
// column is in the cache at a time, so visits share its lines. This needs all the
// visits to be known in advance, and no field to depend on another.

import "example.com/dodbench/scenarios"

type batchedRecordColumns struct{ *recordColumns }

// NewRecordsBatched returns the form soa-batched of records.
func NewRecordsBatched(in *scenarios.Records) scenarios.Form[[]scenarios.RecordState] {
	return &batchedRecordColumns{newRecordColumns(in)}
}

func (c *batchedRecordColumns) Tick() {
	c.scan()
	visits := c.in.Visits(c.tick)
	for _, column := range c.columns[:c.in.Touched] {
		visitColumn(column, visits)
	}
	c.tick++
}

func visitColumn(column []float32, visits []scenarios.RecordVisit) {
	i := 0
	for ; i < len(visits)-3; i += 4 {
		column[visits[i].ID] += visits[i].Amount
		column[visits[i+1].ID] += visits[i+1].Amount
		column[visits[i+2].ID] += visits[i+2].Amount
		column[visits[i+3].ID] += visits[i+3].Amount
	}
	for _, v := range visits[i:] {
		column[v.ID] += v.Amount
	}
}
