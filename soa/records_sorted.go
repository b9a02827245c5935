package soa

// records, with the batch of visits sorted by record, inside the tick.
//
//	f0  [ ][1][ ][ ][2][3][ ][4] ...    each column is one stream from left to right,
//	f1  [ ][1][ ][ ][2][3][ ][4] ...    which the processor fetches ahead
//
// The lines are those of soa-batched, but each is fetched once and then done with.
// One sort serves all the columns.

import (
	"example.com/dodbench/internal/forms/visits"
	"example.com/dodbench/scenarios"
)

type sortedRecordColumns struct {
	*recordColumns
	sorter *visits.Sorter
}

// NewRecordsSorted returns the form soa-sorted of records.
func NewRecordsSorted(in *scenarios.Records) scenarios.Form[[]scenarios.RecordState] {
	return &sortedRecordColumns{newRecordColumns(in), visits.NewSorter(in.N)}
}

func (c *sortedRecordColumns) Tick() {
	c.scan()
	sorted := c.sorter.Sort(c.in.Visits(c.tick))
	for _, column := range c.columns[:c.in.Touched] {
		visitColumn(column, sorted)
	}
	c.tick++
}

type fusedRecordColumns struct {
	*recordColumns
	sorter *visits.Sorter
}

// NewRecordsFused returns the form soa-fused of records.
func NewRecordsFused(in *scenarios.Records) scenarios.Form[[]scenarios.RecordState] {
	return &fusedRecordColumns{newRecordColumns(in), visits.NewSorter(in.N)}
}

func (c *fusedRecordColumns) Tick() {
	c.scan()
	sorted, columns := c.sorter.Sort(c.in.Visits(c.tick)), c.columns[:c.in.Touched]
	for ; len(columns) >= 4; columns = columns[4:] {
		visitFourColumns(columns[0], columns[1], columns[2], columns[3], sorted)
	}
	for _, column := range columns {
		visitColumn(column, sorted)
	}
	c.tick++
}

// visitFourColumns reads a visit and checks its bounds once for four fields, and
// keeps four streams in flight.
func visitFourColumns(a, b, c, d []float32, sorted []scenarios.RecordVisit) {
	b, c, d = b[:len(a)], c[:len(a)], d[:len(a)]
	for _, v := range sorted {
		a[v.ID] += v.Amount
		b[v.ID] += v.Amount
		c[v.ID] += v.Amount
		d[v.ID] += v.Amount
	}
}
