package booklet

import (
	"encoding/csv"
	"io"
	"strconv"

	"example.com/dodbench/internal/render/page"
	"example.com/dodbench/internal/results/stats"
)

// A Comparison is a row of [ComparisonsFile].
type Comparison struct {
	Benchmark, Baseline string      // full names, without the GOMAXPROCS suffix
	Ratio               stats.Ratio // the benchmark's time over the baseline's
}

// WriteComparisons writes [ComparisonsFile]. A ratio without an interval has empty bounds.
func WriteComparisons(w io.Writer, comparisons []Comparison) error {
	records := [][]string{{"benchmark", "baseline", "ratio", "low", "high", "verdict"}}
	for _, c := range comparisons {
		digits := digitsFor(c.Ratio)
		low, high := "", ""
		if c.Ratio.HasInterval() {
			low, high = toDigits(c.Ratio.Low, digits), toDigits(c.Ratio.High, digits)
		}
		records = append(records, []string{
			page.CSVText(c.Benchmark), page.CSVText(c.Baseline),
			toDigits(c.Ratio.Value, digits), low, high, c.Ratio.Verdict().OfTime(),
		})
	}
	return csv.NewWriter(w).WriteAll(records)
}

// digitsFor returns six, or as many more digits as the bounds need to give the same
// verdict once they are rounded. That ends by 17, where rounding changes nothing.
func digitsFor(r stats.Ratio) int {
	for digits := 6; ; digits++ {
		var printed stats.Ratio
		printed.Low, _ = strconv.ParseFloat(toDigits(r.Low, digits), 64) // it reads what FormatFloat writes
		printed.High, _ = strconv.ParseFloat(toDigits(r.High, digits), 64)
		if printed.Verdict() == r.Verdict() {
			return digits
		}
	}
}

func toDigits(v float64, digits int) string { return strconv.FormatFloat(v, 'g', digits, 64) }
