package scenarios

import "math/bits"

// The rules of records. A record is a number of float32 fields, which come in
// pairs. A tick has two stages:
//
//	scan   in every record, in order: field[to] += field[from]*rate
//	visit  in some records, in random order: each of the first fields += amount
//
// The scan takes another pair in each tick (see [Records.Scan]), as the systems of
// a game take turns, so that no field is hot and no split of the record would help.
//
// A step of either stage is so little work that a plain loop would measure the
// loop itself, and where in a cache line its code starts. Go unrolls nothing, so
// every form writes out four steps or more a round.

// A RecordState is the snapshot of one record.
type RecordState struct{ Fields []float32 }

// A RecordScan is what a tick does to every record.
type RecordScan struct {
	To, From int
	Rate     float32
}

// A RecordVisit is what a tick does to one record.
type RecordVisit struct {
	ID     uint32
	Amount float32
}

var (
	recordWidth  = Param{Key: "width", Doc: "fields in a record", Default: 32, Min: 4, Max: 64, Only: []float64{4, 8, 16, 32, 64}}
	recordFields = Param{Key: "fields", Doc: "fields that a visit touches, at most", Default: 64, Min: 1, Max: 64, Whole: true}
	recordVisits = Param{Key: "visits", Doc: "records visited per tick", Unit: "%", Default: 10, Max: 100}
)

// RecordParams returns the parameters of records.
func RecordParams() []Param { return []Param{recordWidth, recordFields, recordVisits} }

// Records is the input of the records scenario.
type Records struct {
	N       int
	Width   int // fields in a record
	Touched int // fields that a visit touches, from 1 to Width

	seed   uint64
	visits timetable[RecordVisit]
}

// NewRecords builds the input that c selects.
func NewRecords(c Config) (*Records, error) {
	if err := c.Check(RecordParams()); err != nil {
		return nil, err
	}
	in := &Records{N: c.N, seed: c.Seed, Width: int(c.value(recordWidth))}
	in.Touched = min(in.Width, int(c.value(recordFields)))
	in.visits = scatteredEvents(c, c.value(recordVisits), func(d *dice, id uint32) RecordVisit {
		return RecordVisit{id, d.between(-1, 1)}
	})
	return in, nil
}

// Field returns a field of record id as it is before the first tick.
func (in *Records) Field(id, field int) float32 {
	// A single multiplication, because there may be hundreds of millions.
	return float32(1 + (in.seed+uint64(id*in.Width+field))*golden>>48)
}

// Scan returns the scan of a tick. The two fields of a pair take turns and have
// opposite rates, so they swing like a pendulum and do not grow.
func (in *Records) Scan(tick int) RecordScan {
	// Reversing the bits keeps successive scans far apart in the record.
	to := int(bits.Reverse32(uint32(tick)) >> (32 - bits.TrailingZeros(uint(in.Width))))
	if to%2 == 0 {
		return RecordScan{to, to + 1, 0.125}
	}
	return RecordScan{to, to - 1, -0.125}
}

// Visits returns the visits of a tick. No record is visited twice in one tick.
func (in *Records) Visits(tick int) []RecordVisit { return in.visits.at(tick) }

// States builds a snapshot from a function that reads one field.
func (in *Records) States(read func(id, field int) float32) []RecordState {
	all, fields := make([]RecordState, in.N), make([]float32, in.N*in.Width)
	for id := range all {
		all[id].Fields = fields[id*in.Width:][:in.Width:in.Width]
		for field := range in.Width {
			all[id].Fields[field] = read(id, field)
		}
	}
	return all
}
