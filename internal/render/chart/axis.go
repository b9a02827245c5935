package chart

import (
	"math"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// A Mark is a labeled vertical line, such as the size of a cache.
type Mark struct {
	X     float64
	Label string
}

func newPlot() *plot.Plot {
	p := plot.New()
	p.BackgroundColor = nil
	for _, axis := range []*plot.Axis{&p.X, &p.Y} {
		axis.Tick.Label.Font = style(noteSize, ink).Font
		axis.Padding = 0
		axis.Color, axis.Tick.Color = muted, muted
	}
	return p
}

// drawPlot draws p with labels on its axes; yLabel may be empty. Left to gonum,
// a label takes room from the far end of its axis.
func drawPlot(c draw.Canvas, p *plot.Plot, xLabel, yLabel string) {
	const room vg.Length = 26
	inner := draw.Crop(c, 0, 0, room, 0)
	if yLabel != "" {
		inner = draw.Crop(inner, room, 0, 0, 0)
	}
	p.Draw(inner)
	label, data := aligned(style(labelSize, ink), text.XCenter), p.DataCanvas(inner)
	write(c, fitted(label, xLabel, data.Size().X), data.Center().X, c.Min.Y+8, xLabel)
	label.Rotation = math.Pi / 2
	write(c, fitted(label, yLabel, data.Size().Y), c.Min.X+6, data.Center().Y, yLabel)
}

// withIntervals adds the bounds of estimates to the values that an axis covers,
// as far as twice the extremes. One stalled sample would flatten the chart, so
// an interval that goes further runs off it.
func withIntervals(values []float64, estimates []Estimate) []float64 {
	values = slices.DeleteFunc(values, func(v float64) bool { return v <= 0 })
	if len(values) == 0 {
		return nil
	}
	lo, hi := slices.Min(values)/2, slices.Max(values)*2
	for _, e := range estimates {
		if e.Value > 0 {
			values = append(values, max(e.Lo, lo), min(e.Hi, hi))
		}
	}
	return values
}

// drawable bounds a value on a log axis, so that neither the ratio of its ends nor its padding overflows.
func drawable(v float64) float64 { return min(max(v, 1e-100), 1e100) }

// boundedLog is gonum's log scale for any value. That one panics at zero.
type boundedLog struct{}

func (boundedLog) Normalize(lo, hi, v float64) float64 {
	return plot.LogScale{}.Normalize(lo, hi, drawable(v))
}

// setLog makes axis a log axis that covers the positive ones among values.
func setLog(axis *plot.Axis, values []float64, label func(float64) string) {
	lo, hi := math.Inf(1), 0.0
	for _, v := range values {
		if v > 0 {
			lo, hi = min(lo, drawable(v)), max(hi, drawable(v))
		}
	}
	if hi == 0 {
		lo, hi = 1, 1
	}
	// A range of at least 2.5 to 1 holds several ticks, and keeps noise from looking large.
	pad := max(math.Pow(hi/lo, 0.04), math.Sqrt(2.6*lo/hi))
	axis.Min, axis.Max, axis.Scale = lo/pad, hi*pad, boundedLog{}
	var ticks plot.ConstantTicks
	for exponent := int(math.Floor(math.Log10(axis.Min))); math.Pow10(exponent) <= axis.Max; exponent++ {
		for _, step := range tickSteps(hi / lo) {
			if v := step * math.Pow10(exponent); v >= axis.Min && v <= axis.Max {
				ticks = append(ticks, plot.Tick{Value: v, Label: clean(label(v))})
			}
		}
	}
	axis.Tick.Marker = ticks
}

// tickSteps returns the ticks of one decade, for an axis whose ends have the given ratio.
func tickSteps(ratio float64) []float64 {
	switch {
	case ratio > 1000:
		return []float64{1}
	case ratio > 100:
		return []float64{1, 3}
	case ratio > 8:
		return []float64{1, 2, 5}
	}
	return []float64{1, 1.5, 2, 3, 5, 7}
}

// layer lets a function be one of the things that a plot draws.
type layer func(c draw.Canvas, x, y func(float64) vg.Length)

func (l layer) Plot(c draw.Canvas, p *plot.Plot) {
	x, y := p.Transforms(&c)
	l(c, x, y)
}

var gridLine = draw.LineStyle{Color: faint, Width: 0.8}

// drawMark draws a line across c at x, with its label above c.
func drawMark(c draw.Canvas, x vg.Length, label string) {
	c.StrokeLine2(draw.LineStyle{Color: muted, Width: 1.2, Dashes: []vg.Length{3, 3}}, x, c.Min.Y, x, c.Max.Y)
	write(c, aligned(style(noteSize, muted), text.XCenter), x, c.Max.Y+13, label)
}

// markRoom is the height that the labels of marks need.
func markRoom(marks []Mark) vg.Length { return vg.Length(min(len(marks), 1)) * 24 }
