package oop

// records, with the visits as a batch: objects get what structs gain from knowing
// their visits in advance.
//
//	batched  [fetch 32 objects|visit them] [fetch 32|visit] ...     the misses overlap
//	streams  [scan a block|fetch|visit] [scan a block|...] ...      the visits are sorted
//
// In batched the lines are those of oop. The form streams takes all the steps of
// aos/records_sorted.go at once. It counts on a fresh heap, where the objects of a
// block lie in a few pages.

import (
	"slices"

	"example.com/dodbench/internal/forms/visits"
	"example.com/dodbench/scenarios"
)

const (
	recordVisitsPerBatch = 32
	recordFieldsPerLine  = 64 / 4
)

type batchedRecordList struct {
	*recordList
	// Go has no prefetch, and drops a load whose value is not stored.
	fetched float32
}

// NewRecordsBatched returns the form oop-batched of records.
func NewRecordsBatched(in *scenarios.Records) scenarios.Form[[]scenarios.RecordState] {
	return newBatchedRecordList(in)
}

func newBatchedRecordList(in *scenarios.Records) *batchedRecordList {
	return &batchedRecordList{recordList: newRecordList(in)}
}

func (l *batchedRecordList) Tick() {
	scan := l.in.Scan(l.tick)
	for _, r := range l.records {
		r.scan(scan)
	}
	for batch := range slices.Chunk(l.in.Visits(l.tick), recordVisitsPerBatch) {
		l.fetchAndVisit(batch)
	}
	l.tick++
}

func (l *batchedRecordList) fetchAndVisit(batch []scenarios.RecordVisit) {
	records, touched := l.records, l.in.Touched
	var fetched float32
	for field := 0; field < touched; field += recordFieldsPerLine {
		for _, v := range batch {
			fetched += *records[v.ID].field(field)
		}
	}
	l.fetched = fetched
	for _, v := range batch {
		records[v.ID].visit(touched, v.Amount)
	}
}

type streamedRecordList struct {
	*batchedRecordList
	sorter *visits.Sorter
}

// NewRecordsStreams returns the form oop-streams of records.
func NewRecordsStreams(in *scenarios.Records) scenarios.Form[[]scenarios.RecordState] {
	return &streamedRecordList{newBatchedRecordList(in), visits.NewSorter(in.N)}
}

func (l *streamedRecordList) Tick() {
	scan := l.in.Scan(l.tick)
	for block := range visits.Blocks(l.in, l.sorter.Sort(l.in.Visits(l.tick))) {
		scanStreams(l.records[block.Lo:block.Hi], scan)
		l.fetchAndVisit(block.Visits)
	}
	l.tick++
}

// scanStreams takes a record from each page of a block in turn.
func scanStreams(records []record, scan scenarios.RecordScan) {
	page := (len(records) + visits.PagesPerBlock - 1) / visits.PagesPerBlock
	for i := range page {
		for k := i; k < len(records); k += page {
			records[k].scan(scan)
		}
	}
}
