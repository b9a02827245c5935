package aos

// records, with the visits as a batch: fetch a few records, then work on them.
//
//	fetch  [x . . . . . . .] [x . . . . . . .] ...    one load from each line
//	work   [x x x x x x x x] [x x x x x x x x] ...
//
// The lines are those of aos. There, the work of one visit fills the processor's
// queues, so it waits for one miss at a time; here many misses overlap. This needs
// the next visits to be known in advance.

import (
	"slices"

	"example.com/dodbench/scenarios"
)

const (
	recordVisitsPerBatch = 32
	recordFieldsPerLine  = 64 / 4
)

type batchedRecordArray[R record] struct {
	*recordArray[R]
	// Go has no prefetch, and drops a load whose value is not stored.
	fetched float32
}

// NewRecordsBatched returns the form aos-batched of records.
func NewRecordsBatched(in *scenarios.Records) scenarios.Form[[]scenarios.RecordState] {
	switch in.Width {
	case 4:
		return newBatchedRecordArray[[4]float32](in)
	case 8:
		return newBatchedRecordArray[[8]float32](in)
	case 16:
		return newBatchedRecordArray[[16]float32](in)
	case 32:
		return newBatchedRecordArray[[32]float32](in)
	default:
		return newBatchedRecordArray[[64]float32](in)
	}
}

func newBatchedRecordArray[R record](in *scenarios.Records) *batchedRecordArray[R] {
	return &batchedRecordArray[R]{recordArray: newRecordArray[R](in)}
}

func (a *batchedRecordArray[R]) Tick() {
	a.scan()
	a.visitInBatches(a.in.Visits(a.tick))
	a.tick++
}

func (a *batchedRecordArray[R]) visitInBatches(visits []scenarios.RecordVisit) {
	for batch := range slices.Chunk(visits, recordVisitsPerBatch) {
		a.fetch(batch)
		a.visit(batch)
	}
}

func (a *batchedRecordArray[R]) fetch(batch []scenarios.RecordVisit) {
	records, touched := a.records, a.in.Touched
	var fetched float32
	for field := 0; field < touched; field += recordFieldsPerLine {
		for _, v := range batch {
			fetched += records[v.ID][field]
		}
	}
	a.fetched = fetched
}
