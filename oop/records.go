package oop

// records: an object for each record, which does both jobs itself.
//
//	list  [type|ptr][type|ptr][type|ptr] ...     16 bytes each
//	            |         |         |
//	heap  [f0 f1 f2 ...] [f0 f1 f2 ...] ...      4 bytes a field
//
// A scan uses 16 + 8 bytes per record and fetches 16 + a line. A visit fetches a
// line of the list, and one more for every 16 fields.

import "example.com/dodbench/scenarios"

// A record is an object of any width.
type record interface {
	scan(s scenarios.RecordScan)
	visit(fields int, amount float32)
	field(i int) *float32
}

// Each width has methods of its own. Through an interface, those of a generic
// type would be reached by way of a wrapper.
type (
	record4  [4]float32
	record8  [8]float32
	record16 [16]float32
	record32 [32]float32
	record64 [64]float32
)

func scanFields(fields []float32, s scenarios.RecordScan) {
	fields[s.To] += float32(fields[s.From] * s.Rate)
}

func visitFields(fields []float32, amount float32) {
	f := 0
	for ; f < len(fields)-3; f += 4 {
		fields[f] += amount
		fields[f+1] += amount
		fields[f+2] += amount
		fields[f+3] += amount
	}
	for ; f < len(fields); f++ {
		fields[f] += amount
	}
}

func (r *record4) scan(s scenarios.RecordScan)  { scanFields(r[:], s) }
func (r *record8) scan(s scenarios.RecordScan)  { scanFields(r[:], s) }
func (r *record16) scan(s scenarios.RecordScan) { scanFields(r[:], s) }
func (r *record32) scan(s scenarios.RecordScan) { scanFields(r[:], s) }
func (r *record64) scan(s scenarios.RecordScan) { scanFields(r[:], s) }

func (r *record4) visit(fields int, amount float32)  { visitFields(r[:fields], amount) }
func (r *record8) visit(fields int, amount float32)  { visitFields(r[:fields], amount) }
func (r *record16) visit(fields int, amount float32) { visitFields(r[:fields], amount) }
func (r *record32) visit(fields int, amount float32) { visitFields(r[:fields], amount) }
func (r *record64) visit(fields int, amount float32) { visitFields(r[:fields], amount) }

func (r *record4) field(i int) *float32  { return &r[i] }
func (r *record8) field(i int) *float32  { return &r[i] }
func (r *record16) field(i int) *float32 { return &r[i] }
func (r *record32) field(i int) *float32 { return &r[i] }
func (r *record64) field(i int) *float32 { return &r[i] }

func newRecord(width int) record {
	switch width {
	case 4:
		return new(record4)
	case 8:
		return new(record8)
	case 16:
		return new(record16)
	case 32:
		return new(record32)
	default:
		return new(record64)
	}
}

type recordList struct {
	in      *scenarios.Records
	tick    int
	records []record // by id
}

// NewRecords returns the form oop of records.
func NewRecords(in *scenarios.Records) scenarios.Form[[]scenarios.RecordState] {
	return newRecordList(in)
}

func newRecordList(in *scenarios.Records) *recordList {
	l := &recordList{in: in, records: make([]record, in.N)}
	for id := range in.N {
		r := newRecord(in.Width)
		for field := range in.Width {
			*r.field(field) = in.Field(id, field)
		}
		l.records[id] = r
	}
	return l
}

func (l *recordList) Tick() {
	records, scan, touched := l.records, l.in.Scan(l.tick), l.in.Touched
	for _, r := range records {
		r.scan(scan)
	}
	for _, v := range l.in.Visits(l.tick) {
		records[v.ID].visit(touched, v.Amount)
	}
	l.tick++
}

func (l *recordList) Snapshot() []scenarios.RecordState {
	return l.in.States(func(id, field int) float32 { return *l.records[id].field(field) })
}
