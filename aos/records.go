package aos

// records: whole records in one slice.
//
//	[f0 f1 f2 f3 ...][f0 f1 f2 f3 ...][f0 f1 f2 f3 ...] ...    4 bytes a field
//
// A scan uses 8 bytes per record and fetches a line, or the record if it is
// narrower. A visit fetches one line for every 16 fields.

import "example.com/dodbench/scenarios"

type recordArray[R scenarios.Record] struct {
	in      *scenarios.Records
	tick    int
	records []R // by id
}

// NewRecords returns the form aos of records.
func NewRecords(in *scenarios.Records) scenarios.Form[[]scenarios.RecordState] {
	switch in.Width {
	case 4:
		return newRecordArray[[4]float32](in)
	case 8:
		return newRecordArray[[8]float32](in)
	case 16:
		return newRecordArray[[16]float32](in)
	case 32:
		return newRecordArray[[32]float32](in)
	default:
		return newRecordArray[[64]float32](in)
	}
}

func newRecordArray[R scenarios.Record](in *scenarios.Records) *recordArray[R] {
	a := &recordArray[R]{in: in, records: make([]R, in.N)}
	for id := range a.records {
		for field := range in.Width {
			a.records[id][field] = in.Field(id, field)
		}
	}
	return a
}

func (a *recordArray[R]) Tick() {
	a.scan()
	a.visit(a.in.Visits(a.tick))
	a.tick++
}

func (a *recordArray[R]) scan() {
	records, s := a.records, a.in.Scan(a.tick)
	for i := range records {
		records[i][s.To] += float32(records[i][s.From] * s.Rate)
	}
}

func (a *recordArray[R]) visit(visits []scenarios.RecordVisit) {
	records, touched := a.records, a.in.Touched
	for _, v := range visits {
		r := &records[v.ID]
		for field := range min(touched, len(*r)) { // the min spares a bounds check
			(*r)[field] += v.Amount
		}
	}
}

func (a *recordArray[R]) Snapshot() []scenarios.RecordState {
	return a.in.States(func(id, field int) float32 { return a.records[id][field] })
}
