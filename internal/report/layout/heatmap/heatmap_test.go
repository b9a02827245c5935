package heatmap

import (
	"reflect"
	"strings"
	"testing"

	"example.com/dodbench/internal/render/page"
	"example.com/dodbench/internal/report/layout"
)

var record = layout.Type{Name: "m.T[<b>]", Size: 328, Misses: layout.Misses{L1: 12}, Fields: []layout.Field{
	{Name: "flag", Offset: 0, Size: 1, Reads: 0.5},
	{Name: "name", Offset: 4, Size: 22, Reads: 5},
	{Name: "buffer", Offset: 64, Size: 256, Misses: layout.Misses{L1: 2}, Writes: 20},
	{Name: "cold", Offset: 320, Size: 8},
}}

func TestLines(t *testing.T) {
	type tile struct {
		text                string
		columns, rows, heat int
	}
	got := map[string][]tile{}
	for _, grid := range newPainter(64, layout.Type{Fields: []layout.Field{{Reads: 100}}}).lines("", record.Size, record.Fields) {
		for _, t := range grid.Tiles {
			key := grid.Title + "; " + grid.Remark
			got[key] = append(got[key], tile{t.Text, t.Columns, t.Rows, t.Heat})
		}
	}
	want := map[string][]tile{
		"bytes 0–63; 0 misses": {
			{"flag", 1, 1, 1}, {"", 3, 1, 0}, {"name", 4, 1, 2}, {"name", 8, 2, 2}, {"name", 2, 1, 2}, {"", 6, 1, 0}, {"", 8, 4, 0},
		},
		"bytes 64–319; 4 lines, 2 misses": {{"buffer", 8, 8, 3}},
		"bytes 320–327; 0 misses":         {{"cold", 8, 1, 0}},
	}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %v", got)
	}
}

func TestColumnFillsALine(t *testing.T) {
	grid := painter{64, 1}.column(layout.Part{Name: "X", Size: 4, Fields: []layout.Field{{Name: "X", Size: 4, Reads: 1}}})
	if len(grid.Tiles) != 16 || grid.Tiles[15].Heat != page.Hottest {
		t.Errorf("got %v", grid)
	}
}

func TestPage(t *testing.T) {
	r := layout.Report{Benchmarks: []layout.Benchmark{{
		Name: "BenchmarkA", Misses: layout.Misses{L1: 12}, Types: []layout.Type{record},
		Proposals: []layout.Proposal{{
			Kind: layout.Reorder, Type: record.Name, Misses: layout.Misses{L1: 3}, Declaration: "type T struct{ c <-chan int }",
			Parts: []layout.Part{{Size: 8, Fields: record.Fields[:1]}}, Losers: []layout.Loser{{Name: "BenchmarkB", Before: 1, After: 2}},
		}},
	}}}
	r.Geometry.Line = 64
	var html strings.Builder
	if err := Page(r).WriteHTML(&html); err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{
		`aria-label="m.T[&lt;b&gt;] as it is"`, `aria-label="m.T[&lt;b&gt;] after reorder"`, "span 8 / span 8",
		"from 12 to 3 (-75%)", "<pre>type T struct{ c &lt;-chan int }</pre>", "BenchmarkB would lose",
	} {
		if !strings.Contains(html.String(), want) {
			t.Errorf("the page lacks %s", want)
		}
	}
	if strings.Contains(html.String(), "src=") {
		t.Error("the page needs another file")
	}
}
