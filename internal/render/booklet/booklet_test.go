package booklet

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"example.com/dodbench/internal/render/chart"
	"example.com/dodbench/internal/render/ledger"
)

func withCharts(titles ...string) *Booklet {
	b := &Booklet{Records: func(write func([]string)) { write(titles) }}
	for _, title := range titles {
		b.Figure(chart.Chart{Title: title, Body: chart.Estimates{XText: Measure{}.Text}}, "ns/op")
	}
	return b
}

func list(t *testing.T, dir string) string {
	t.Helper()
	entries, err := os.ReadDir(dir)
	if err != nil {
		t.Fatal(err)
	}
	var names []string
	for _, e := range entries {
		names = append(names, e.Name())
	}
	return strings.Join(names, " ")
}

func put(t *testing.T, dir, name, text string) {
	t.Helper()
	if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
}

func TestWriteReplacesOnlyItsOwnFiles(t *testing.T) {
	dir := t.TempDir()
	put(t, dir, "notes.svg", "mine")
	if err := withCharts("A", "a", "../B", "日本").Write(dir); err != nil {
		t.Fatal(err)
	}
	if got, want := list(t, dir), ledger.File+" a_ns-op.svg a_ns-op_2.svg b_ns-op.svg chart_ns-op.svg index.html notes.svg report.md results.csv"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	put(t, dir, "b_ns-op.svg", "edited")
	if err := withCharts("A").Write(dir); err != nil {
		t.Fatal(err)
	}
	want := ledger.File + " a_ns-op.svg b_ns-op.svg index.html notes.svg report.md results.csv"
	if got := list(t, dir); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	if err := withCharts("C", "B").Write(dir); err == nil || !strings.Contains(err.Error(), "b_ns-op.svg is in the way") || list(t, dir) != want {
		t.Errorf("got %v and %s", err, list(t, dir))
	}
}

func TestText(t *testing.T) {
	for _, test := range []struct {
		unit  string
		value float64
		want  string
	}{
		{"ns/op", 1500, "1.5 µs"}, {"p99-ns/tick", 2e6, "2 ms"}, {"B/op", 999_999, "1 MB"}, {"MB/s", 4137.37, "4,140"},
		{"turns/op", -3, "−3"}, {"B/op", 0, "0"}, {"x", 1e300, "1e+300"},
	} {
		if got := (Measure{Name: test.unit}).Text(test.value); got != test.want {
			t.Errorf("%+v: got %s", test, got)
		}
	}
}
