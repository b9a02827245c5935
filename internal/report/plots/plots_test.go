package plots

import (
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"path/filepath"
	"strings"
	"testing"

	"example.com/dodbench/internal/bench/saved"
	"example.com/dodbench/internal/render/chart"
	"example.com/dodbench/internal/render/outdir"
	"example.com/dodbench/internal/report/booklet"
	"example.com/dodbench/internal/testutil/filetest"
)

func open(t *testing.T, text string) *saved.Input {
	t.Helper()
	in, err := saved.Open(saved.Stdin, strings.NewReader(text))
	if err != nil {
		t.Fatal(err)
	}
	return in
}

// expand returns a result for each name in a pattern such as "A/{x y}/n={1 2}".
func expand(pattern string) string {
	before, rest, ok := strings.Cut(pattern, "{")
	if !ok {
		return "Benchmark" + pattern + " 1 5 ns/op\n"
	}
	choices, after, _ := strings.Cut(rest, "}")
	var text string
	for choice := range strings.SplitSeq(choices, " ") {
		text += expand(before + choice + after)
	}
	return text
}

// sketch writes each chart as "title: axis [ticks] lines", or "title: rows".
func sketch(in *saved.Input) string {
	var charts []string
	for _, f := range families(in.Entries) {
		for c := range (drawing{f.title, booklet.Measure{Name: "ns/op"}, newLayout(f.members), f.members}).charts() {
			var axis string
			var ticks, names []string
			switch body := c.Body.(type) {
			case chart.Curves:
				for _, tick := range body.Ticks {
					ticks = append(ticks, tick.Label)
				}
				for _, curve := range body.Curves {
					names = append(names, curve.Name)
				}
				axis = fmt.Sprint(body.XLabel, " ", ticks, " ")
			case chart.Estimates:
				for _, row := range body.Rows {
					names = append(names, row.Name)
				}
			}
			charts = append(charts, strings.TrimSpace(c.Title+": "+axis+strings.Join(names, ", ")))
		}
	}
	return strings.Join(charts, "; ")
}

func TestAxes(t *testing.T) {
	for pattern, want := range map[string]string{
		"S/algo={a b}/n={1e6 100K 4KiB 10}-8": "S: n (log scale) [10 4KiB 100K 1e6] algo=a, algo=b",
		"S/n={1 2 3 4}/k=v":                   "S k=v: n [1 2 3 4]",
		"S/n={0 10 1000}":                     "S: n (log scale, with 0 set apart) [0 10 1000]",
		"S/d={1s 1ms 1µs}":                    "S: d (log scale) [1µs 1ms 1s]",
		"S/n={2^10 1<<4 64}":                  "S: n (log scale) [1<<4 64 2^10]",
		"S/{a b}/{16 256 4096}":               "S: sub-benchmark (log scale) [16 256 4096] a, b",
		"S/size-{16 64 256}":                  "S: size (log scale) [16 64 256]",
		"S/w={1 2 3},h={8 9}":                 "S: w [1 2 3] h=8, h=9",
		"Sort{10 1K 1M}":                      "Benchmarks: Sort (log scale) [10 1K 1M]",
		"{A B}{ -2 -4}":                       "Benchmarks: GOMAXPROCS (log scale) [1 2 4] A, B",
		"S/bits={32 64}":                      "S: bits=32, bits=64",
		"S/n={1K 1000 5}":                     "S: n=1K, n=1000, n=5",
		"S/x{ #01 #02}":                       "S: x, x#01, x#02",
		`S/{n="1",i!="" j=~".+"}`:             `S: n="1",i!="", j=~".+"`,
		"{A B S/x S/y}":                       "S: x, y; Other benchmarks: A, B",
		"S/{a b/c n=1}":                       "S: S/a, S/b/c, S/n=1",
		"S/{a b c}/{x y z}/n={1 2 3}":         "S x: n [1 2 3] a, b, c; S y: n [1 2 3] a, b, c; S z: n [1 2 3] a, b, c",
	} {
		if got := sketch(open(t, expand(pattern))); got != want {
			t.Errorf("%s:\n got %s\nwant %s", pattern, got, want)
		}
	}
}

func TestManyBenchmarks(t *testing.T) {
	const letters = "{a b c d e f g h i j}"
	if b := New(open(t, expand("X"+letters+letters+"{a b c}"))); len(b.Charts) != 10 || len(b.Warnings) > 0 {
		t.Errorf("300 benchmarks give %d charts and %q", len(b.Charts), b.Warnings)
	}
	b, records := New(open(t, expand("X"+letters+letters+"{a b c d}/{x y}"))), 0
	b.Records(func([]string) { records++ })
	if len(b.Charts) != booklet.MostCharts || len(b.Warnings) != 1 || records != 801 {
		t.Errorf("400 families give %d charts, %q and %d records", len(b.Charts), b.Warnings, records)
	}
}

func TestAnyNamesAndValuesGiveSoundFiles(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	levels := []string{"n={0 1 50}", "{-1 0 1e99}", "{<script> a&\"b'|c \xff\uffff}", "{.. CON =1+1}", "k=]]>", "{a b/c}", strings.Repeat("long", 99)}
	values := [][]float64{{0}, {0, 1, 1e9}, {-1, 1}, {1e308, -1e308}, {1e308, 5e-324}, {5e-324}, {7}, {1e15, 1e15 + 1}}
	for i := range 3 * len(values) {
		var text string
		for line := range strings.Lines(expand("<i>/" + levels[random.IntN(len(levels))] + "/" + levels[i%len(levels)])) {
			for choices, n := values[i%len(values)], 0; n < 6; n++ {
				text += strings.Replace(line, " 5 ns/op", fmt.Sprint(" ", choices[random.IntN(len(choices))], " <u>/../op"), 1)
			}
		}
		dir := t.TempDir()
		if err := outdir.Write(dir, outdir.Report, New(open(t, text)).Files()); err != nil {
			t.Fatal(err)
		}
		files, _ := filepath.Glob(filepath.Join(dir, "*"))
		if len(files) < 5 {
			t.Errorf("got only %v", files)
		}
		for _, path := range files {
			checkFile(t, path)
		}
	}
}

func checkFile(t *testing.T, path string) {
	t.Helper()
	data := filetest.Read(t, path)
	for _, bad := range []string{"<script", "<i>", "<u>", "NaN", "Inf"} {
		if text := strings.ReplaceAll(data, `\<`, ""); strings.Contains(text, bad) && filepath.Ext(path) != ".csv" {
			t.Errorf("%s has %s", path, bad)
		}
	}
	var err error
	for decoder := xml.NewDecoder(strings.NewReader(data)); filepath.Ext(path) == ".svg" && !errors.Is(err, io.EOF); {
		if _, err = decoder.Token(); err != nil && !errors.Is(err, io.EOF) {
			t.Fatalf("%s: %v", path, err)
		}
	}
}
