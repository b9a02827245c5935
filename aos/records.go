package aos

// records: whole records in one slice.
//
//	[f0 f1 f2 f3 ...][f0 f1 f2 f3 ...][f0 f1 f2 f3 ...] ...    4 bytes a field
//
// A scan uses 8 bytes per record and fetches a line, or the record if it is
// narrower. A visit fetches one line for every 16 fields.

import "example.com/dodbench/scenarios"

type recordArray[R record] struct {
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

func newRecordArray[R record](in *scenarios.Records) *recordArray[R] {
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

func (a *recordArray[R]) scan() { scanRecords(a.records, a.in.Scan(a.tick)) }

func scanRecords[R record](records []R, s scenarios.RecordScan) {
	i := 0
	for ; i < len(records)-3; i += 4 {
		r := (*[4]R)(records[i:])
		r[0][s.To] += float32(r[0][s.From] * s.Rate)
		r[1][s.To] += float32(r[1][s.From] * s.Rate)
		r[2][s.To] += float32(r[2][s.From] * s.Rate)
		r[3][s.To] += float32(r[3][s.From] * s.Rate)
	}
	for ; i < len(records); i++ {
		records[i][s.To] += float32(records[i][s.From] * s.Rate)
	}
}

func (a *recordArray[R]) visit(visits []scenarios.RecordVisit) {
	records, touched := a.records, a.in.Touched
	for _, v := range visits {
		r, f := &records[v.ID], 0
		for ; f < len(*r)-3 && f < touched-3; f += 4 { // the first test spares four bounds checks
			(*r)[f] += v.Amount
			(*r)[f+1] += v.Amount
			(*r)[f+2] += v.Amount
			(*r)[f+3] += v.Amount
		}
		for ; f < touched; f++ {
			(*r)[f] += v.Amount
		}
	}
}

func (a *recordArray[R]) Snapshot() []scenarios.RecordState {
	return a.in.States(func(id, field int) float32 { return a.records[id][field] })
}

// A record is the array type of one of the widths. Go compiles generic code anew
// for each of them, with the size of a record as a constant.
type record interface {
	[4]float32 | [8]float32 | [16]float32 | [32]float32 | [64]float32
}
