package scenarios_test

import (
	"slices"
	"strings"
	"testing"

	"example.com/dodbench/internal/suite/catalog"
	"example.com/dodbench/scenarios"
	"example.com/dodbench/soa"
)

func newRecords(t *testing.T, n int, set map[string]float64) *scenarios.Records {
	t.Helper()
	in, err := scenarios.NewRecords(scenarios.Config{N: n, Seed: 3, Set: set})
	if err != nil {
		t.Fatal(err)
	}
	return in
}

func TestRecordRules(t *testing.T) {
	for fields, touched := range map[float64]int{3: 3, 64: 8} {
		in := newRecords(t, 21, map[string]float64{"width": 8, "fields": fields, "visits": 30})
		form := soa.NewRecordsBlocked(in)
		want := form.Snapshot()
		for tick := range 20 {
			to := []int{0, 4, 2, 6, 1, 5, 3, 7}[tick%8]
			for _, r := range want {
				r.Fields[to] += float32(r.Fields[to^1] / []float32{8, -8}[to%2])
			}
			for _, v := range in.Visits(tick) {
				for field := range touched {
					want[v.ID].Fields[field] += v.Amount
				}
			}
			form.Tick()
			for id, got := range form.Snapshot() {
				if len(got.Fields) != 8 || !slices.Equal(got.Fields, want[id].Fields) {
					t.Fatalf("fields=%v, tick %d: record %d is %v, want %v", fields, tick, id, got, want[id])
				}
			}
		}
	}
}

func TestVisitsAreTheirShareAndInNoOrder(t *testing.T) {
	for visits, want := range map[float64]int{0: 0, 1: 20, 10: 200, 100: 2000} {
		in := newRecords(t, 2000, map[string]float64{"visits": visits})
		var last []uint32
		for tick := range 50 {
			var ids []uint32
			for _, v := range in.Visits(tick) {
				ids = append(ids, v.ID)
			}
			if distinct := len(slices.Compact(slices.Sorted(slices.Values(ids)))); distinct != want || len(ids) != want {
				t.Fatalf("visits=%v: tick %d has %d visits to %d records, want %d", visits, tick, len(ids), distinct, want)
			}
			if want > 0 && (slices.IsSorted(ids) || slices.Equal(ids, last)) {
				t.Fatalf("visits=%v: tick %d is sorted, or the same as the one before", visits, tick)
			}
			last = ids
		}
	}
}

func TestWidthWithoutATypeIsRefused(t *testing.T) {
	const want = "width=12 is out of range: width (fields in a record) is one of 4, 8, 16, 32, 64"
	if _, err := scenarios.NewRecords(scenarios.Config{N: 1, Set: map[string]float64{"width": 12}}); err == nil || err.Error() != want {
		t.Errorf("the input says %v, want %q", err, want)
	}
	selection := catalog.Selection{Preset: catalog.Presets()[0], Scenarios: []string{"records"}, Set: map[string][]float64{"width": {12}}}
	if _, err := selection.Plan(); err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("the plan says %v, want %q", err, want)
	}
}
