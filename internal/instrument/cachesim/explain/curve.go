package explain

import (
	"fmt"
	"math"
	"path"
	"slices"
	"strings"

	"example.com/dodbench/internal/instrument/cachesim"
	"example.com/dodbench/internal/instrument/cachesim/model"
	"example.com/dodbench/internal/render/chart"
	"example.com/dodbench/internal/render/human"
)

// palette is the chart's families, which here only tell lines apart.
var palette = []string{"soa", "oop", "dod", "", "aos"}

// Curve charts misses against cache size, for one or more results that have a
// curve. A curve drops at the first size that holds a working set.
func Curve(results []Result, g cachesim.Geometry) chart.Chart {
	floor := floorOf(results)
	body := chart.Lines{
		XLabel: "cache size", YLabel: fmt.Sprintf("misses per op (%s or fewer at the bottom)", human.Number(floor)), XText: human.Bytes,
		Marks: []chart.Mark{{X: float64(g.L1.Size), Label: "L1"}, {X: float64(g.L2.Size), Label: "L2"}, {X: float64(g.LL.Size), Label: "last level"}},
	}
	for _, p := range results[0].Curve {
		body.X = append(body.X, float64(p.Size))
	}
	severalPackages := slices.ContainsFunc(results, func(r Result) bool { return r.Package != results[0].Package })
	for i, r := range results {
		line := chart.Line{Key: chart.Key{Name: strings.TrimPrefix(r.Name, "Benchmark"), Family: palette[i%len(palette)], Rung: i}}
		if severalPackages {
			line.Name = path.Base(r.Package) + "." + line.Name
		}
		for _, p := range r.Curve {
			misses := max(p.Misses, floor)
			line.Y = append(line.Y, chart.Estimate{Value: misses, Lo: misses, Hi: max(p.Misses+p.Cold, floor)})
		}
		body.Lines = append(body.Lines, line)
	}
	return chart.Chart{
		Title: "Misses by cache size: a curve drops where its working set fits",
		Subtitle: fmt.Sprintf("Simulated %d-way caches with %d-byte lines. Shaded: data seen for the first time, which may miss in a longer run.",
			model.CurveWays, g.Line),
		Body: body,
	}
}

// floorOf returns where to draw zero on a logarithmic axis: at a power of ten
// that is a hundredth or less of where the lowest line starts.
func floorOf(results []Result) float64 {
	lowest := math.Inf(1)
	for _, r := range results {
		lowest = min(lowest, max(r.Curve[0].Misses, 1))
	}
	return math.Pow(10, math.Floor(math.Log10(lowest))-2)
}
