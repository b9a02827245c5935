package soa

// records: a slice per field. A record is one row of every column.
//
//	f0  [0][1][2][3][4][5] ...
//	f1  [0][1][2][3][4][5] ...
//	f2  [0][1][2][3][4][5] ...
//
// A scan uses and fetches 8 bytes per record. A visit fetches a line for every
// field, each from another page, and uses 4 of its 64 bytes.

import "example.com/dodbench/scenarios"

type recordColumns struct {
	in      *scenarios.Records
	tick    int
	columns [][]float32 // by field, then by id
}

// NewRecords returns the form soa of records.
func NewRecords(in *scenarios.Records) scenarios.Form[[]scenarios.RecordState] {
	return newRecordColumns(in)
}

func newRecordColumns(in *scenarios.Records) *recordColumns {
	c := &recordColumns{in: in, columns: staggeredColumns(in.Width, in.N)}
	for field, column := range c.columns {
		for id := range column {
			column[id] = in.Field(id, field)
		}
	}
	return c
}

func (c *recordColumns) Tick() {
	c.scan()
	c.visit()
	c.tick++
}

func (c *recordColumns) scan() {
	s := c.in.Scan(c.tick)
	to := c.columns[s.To]
	from := c.columns[s.From][:len(to)]
	i := 0
	for ; i < len(to)-3; i += 4 {
		to[i] += float32(from[i] * s.Rate)
		to[i+1] += float32(from[i+1] * s.Rate)
		to[i+2] += float32(from[i+2] * s.Rate)
		to[i+3] += float32(from[i+3] * s.Rate)
	}
	for ; i < len(to); i++ {
		to[i] += float32(from[i] * s.Rate)
	}
}

func (c *recordColumns) visit() {
	touched := c.columns[:c.in.Touched]
	for _, v := range c.in.Visits(c.tick) {
		f := 0
		for ; f < len(touched)-3; f += 4 {
			touched[f][v.ID] += v.Amount
			touched[f+1][v.ID] += v.Amount
			touched[f+2][v.ID] += v.Amount
			touched[f+3][v.ID] += v.Amount
		}
		for ; f < len(touched); f++ {
			touched[f][v.ID] += v.Amount
		}
	}
}

func (c *recordColumns) Snapshot() []scenarios.RecordState {
	return c.in.States(func(id, field int) float32 { return c.columns[field][id] })
}
