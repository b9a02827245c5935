package booklet

import (
	"math"
	"strconv"
	"strings"
	"unicode/utf8"

	"example.com/dodbench/internal/render/chart"
	"example.com/dodbench/internal/render/human"
	"example.com/dodbench/internal/results"
	"example.com/dodbench/internal/results/stats"
)

// A Measure is a unit, and the ways to write it for people.
type Measure struct {
	Name string // as in the results, such as "ns/op"
	results.Unit
}

// amount returns what the unit counts: "ns" for "p99-ns/tick".
func (m Measure) amount() string {
	numerator, _, _ := strings.Cut(m.Name, "/")
	return numerator[strings.LastIndexByte(numerator, '-')+1:]
}

// Text writes a value. Times and bytes get a unit of their size: "1.5 ms", "20 kB".
func (m Measure) Text(v float64) string {
	size := math.Abs(v)
	switch amount := m.amount(); {
	case v == 0:
		return "0"
	case size >= 1e15 || size < 1e-5:
		return strconv.FormatFloat(v, 'g', 3, 64)
	case v < 0:
		return "−" + m.Text(size)
	case amount == "ns":
		return human.Time(v)
	case amount == "B":
		units := []string{"B", "kB", "MB", "GB", "TB"}
		for v = human.Round(v, 3); v >= 1000 && len(units) > 1; units = units[1:] {
			v /= 1000
		}
		return human.Number(v) + " " + units[0]
	}
	return human.Count(v)
}

// Label names an axis.
func (m Measure) Label() string {
	label := Shorten(m.Name, 40)
	if m.Name == "ns/op" {
		label = "time per op"
	}
	return label + map[results.Direction]string{results.Lower: " (lower is better)", results.Higher: " (higher is better)"}[m.Better]
}

// Estimate returns a sample's median and interval.
func Estimate(s stats.Sample) chart.Estimate {
	return chart.Estimate{Value: s.Median, Lo: s.Lo, Hi: s.Hi}
}

// Shorten leaves out the middle of a text that has more than most letters.
func Shorten(text string, most int) string {
	if utf8.RuneCountInString(text) <= most {
		return text
	}
	letters := []rune(text)
	return string(letters[:most/2]) + "…" + string(letters[len(letters)-(most-1)/2:])
}

// Name returns a benchmark's name without "Benchmark".
func Name(name string) string {
	if short := strings.TrimPrefix(name, "Benchmark"); short != "" && short[0] != '/' {
		return short
	}
	return name
}

// Place names a package, and the instrument if it is not the clock.
func Place(k results.Key) string {
	place := Shorten(k.Pkg, 100)
	switch {
	case k.Instrument != results.Clock && place != "":
		return place + " (" + Shorten(k.Instrument, 40) + ")"
	case k.Instrument != results.Clock:
		return Shorten(k.Instrument, 40)
	case place == "":
		return "Benchmarks"
	}
	return place
}

// Evenly splits items into the fewest parts that have at most most each, all about as long.
func Evenly[T any](items []T, most int) [][]T {
	parts := make([][]T, (len(items)+most-1)/most)
	for i := range parts {
		parts[i] = items[i*len(items)/len(parts) : (i+1)*len(items)/len(parts)]
	}
	return parts
}
