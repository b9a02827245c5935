package chart

import (
	"math"
	"slices"

	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// A Mark is a labeled vertical line, such as the size of a cache.
type Mark struct {
	X     float64
	Label string
}

// xAxisRoom is the height of the ticks and the label below some data.
const xAxisRoom vg.Length = 52

// drawXAxis draws a scale below data, with its grid, and returns where values lie on it.
func drawXAxis(data draw.Canvas, s scale, tickText func(float64) string, label string) (x func(float64) vg.Length) {
	x = func(v float64) vg.Length { return data.X(s.at(v)) }
	ticks := make([]Mark, len(s.ticks))
	for i, v := range s.ticks {
		ticks[i] = Mark{v, tickText(v)}
		data.StrokeLine2(gridLine, x(v), data.Min.Y, x(v), data.Max.Y)
	}
	if s.floor > 0 {
		drawBreak(data, data.X(s.floor/2), data.Min.Y+2)
	}
	drawTicks(data, ticks, x, label)
	return x
}

var (
	axisLine = draw.LineStyle{Color: muted, Width: 1}
	gridLine = draw.LineStyle{Color: faint, Width: 0.8}
)

// drawMark draws a line across c at x, with its label above c.
func drawMark(c draw.Canvas, x vg.Length, label string) {
	c.StrokeLine2(draw.LineStyle{Color: muted, Width: 1.2, Dashes: []vg.Length{3, 3}}, x, c.Min.Y, x, c.Max.Y)
	write(c, aligned(style(noteSize, muted), text.XCenter), x, c.Max.Y+13, label)
}

// markRoom is the height that the labels of marks need.
func markRoom(marks []Mark) vg.Length { return vg.Length(min(len(marks), 1)) * 24 }

// drawBreak marks where an axis leaves out a part of its range.
func drawBreak(c draw.Canvas, x, y vg.Length) {
	c.StrokeLine2(axisLine, x-6, y-5, x+4, y+3)
	c.StrokeLine2(axisLine, x-3, y-8, x+7, y)
}

// drawTicks draws an axis with its ticks and its label below c.
func drawTicks(c draw.Canvas, ticks []Mark, x func(float64) vg.Length, label string) {
	c.StrokeLine2(axisLine, c.Min.X, c.Min.Y, c.Max.X, c.Min.Y)
	centered := aligned(style(labelSize, ink), text.XCenter)
	write(c, fitted(centered, label, c.Size().X), c.Center().X, c.Min.Y-xAxisRoom+8, label)
	const mostUnlabeled = 60
	for _, t := range withRoom(ticks, x) {
		if t.Label != "" || len(ticks) <= mostUnlabeled {
			c.StrokeLine2(axisLine, x(t.X), c.Min.Y, x(t.X), c.Min.Y-5)
			write(c, aligned(style(noteSize, ink), text.XCenter), x(t.X), c.Min.Y-16, t.Label)
		}
	}
}

// withRoom returns ascending marks without the labels that would overlap the one before.
func withRoom(marks []Mark, x func(float64) vg.Length) []Mark {
	marks = slices.Clone(marks)
	free := vg.Length(math.Inf(-1))
	for i, m := range marks {
		if marks[i].Label = ""; x(m.X) < free {
			continue
		}
		if half := style(noteSize, ink).Width(clean(m.Label))/2 + 4; x(m.X)-half >= free {
			marks[i].Label, free = m.Label, x(m.X)+half
		}
	}
	return marks
}
