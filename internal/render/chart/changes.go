package chart

import (
	"image/color"
	"math"
	"slices"

	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"example.com/dodbench/internal/render/human"
)

// Changes shows a row of old and new samples for each measurement. The axis is
// linear near 0 and logarithmic beyond, so that 2% and 200% can both be read.
type Changes struct{ Rows []Change }

// A Change is a row of Changes. Its figures are shares of the old median: 0.5 is
// half as much again. One that is off the axis, or infinite, is drawn at its end.
type Change struct {
	Label, Detail, Note string
	Old, New            []float64
	Median              float64 // of New
	Limit               float64 // the row is shaded beyond it, away from 0
	Outcome             Outcome
}

// An Outcome colors a Change. The zero value is gray.
type Outcome int

// The outcomes.
const (
	Worse Outcome = iota + 1
	Better
)

const changeHeight vg.Length = 40

// Shares on the axis.
const (
	linearPart   = 0.02
	largestShare = 100
)

func (o Outcome) key() Key { return Key{Family: [...]string{"aos", "oop", "soa"}[o]} }

func (ch Changes) height() vg.Length { return vg.Length(len(ch.Rows))*changeHeight + 52 }

// span returns the ends of the axis.
func (ch Changes) span() (lo, hi float64) {
	lo, hi = -0.06, 0.1
	for _, row := range ch.Rows {
		for _, v := range slices.Concat(row.Old, row.New) {
			if !math.IsInf(v, 0) {
				lo, hi = min(lo, v*1.25), max(hi, v*1.25)
			}
		}
	}
	return max(lo, -largestShare), min(hi, largestShare)
}

func (ch Changes) draw(c draw.Canvas) {
	label, detail := aligned(style(labelSize, ink), text.XRight), aligned(style(noteSize-1, muted), text.XRight)
	labelRoom := max(widest(label, ch.Rows, func(r Change) string { return r.Label }), widest(detail, ch.Rows, func(r Change) string { return r.Detail }))
	noteRoom := widest(bold(noteSize), ch.Rows, func(r Change) string { return r.Note })
	data := draw.Crop(c, labelRoom+margin, -noteRoom-margin, 52, 0)
	lo, hi := ch.span()
	x := func(v float64) vg.Length {
		warp := func(v float64) float64 { return math.Asinh(v / linearPart) }
		return data.X((warp(min(max(v, lo), hi)) - warp(lo)) / (warp(hi) - warp(lo)))
	}
	middle := func(row int) vg.Length { return data.Max.Y - (vg.Length(row)+0.5)*changeHeight }

	for i, row := range ch.Rows {
		end := x(math.Copysign(largestShare, row.Limit))
		fill(c, belowOne, box(x(row.Limit), middle(i)-changeHeight/2+2, end, middle(i)+changeHeight/2-2))
	}
	drawShareAxis(data, x, lo, hi)
	for i, row := range ch.Rows {
		y, note := middle(i), style(noteSize, muted)
		if row.Outcome != 0 {
			note = bold(noteSize)
		}
		write(c, fitted(label, row.Label, labelRoom), c.Min.X+labelRoom, y+7, row.Label)
		write(c, fitted(detail, row.Detail, labelRoom), c.Min.X+labelRoom, y-9, row.Detail)
		write(c, fitted(note, row.Note, noteRoom), c.Max.X-noteRoom, y, row.Note)
		row.draw(c, x, y)
	}
}

func (r Change) draw(c draw.Canvas, x func(float64) vg.Length, y vg.Length) {
	key := r.Outcome.key()
	fill(c, key.tint(0x60), box(x(0), y-12, x(r.Median), y))
	if math.Abs(r.Median) > largestShare {
		tip := x(r.Median) + vg.Length(math.Copysign(10, r.Median))
		c.FillPolygon(key.color(), []vg.Point{{X: tip, Y: y - 6}, {X: x(r.Median), Y: y + 2}, {X: x(r.Median), Y: y - 14}})
	}
	dots := func(values []float64, shape draw.GlyphDrawer, with color.Color, y vg.Length) {
		for _, v := range values {
			c.DrawGlyphNoClip(draw.GlyphStyle{Color: with, Radius: 3, Shape: shape}, vg.Point{X: x(v), Y: y})
		}
	}
	dots(r.Old, draw.RingGlyph{}, ink, y+8)
	dots(r.New, draw.CircleGlyph{}, key.color(), y-6)
}

// drawShareAxis draws the grid on data and the labels below it, the roundest first, as many as have room.
func drawShareAxis(data draw.Canvas, x func(float64) vg.Length, lo, hi float64) {
	tick := aligned(style(noteSize, ink), text.XCenter)
	type stretch struct{ from, to vg.Length }
	var taken []stretch
	for _, percent := range []float64{0, 10, -10, 100, -100, 1000, -1000, 10000, 50, -50, 5, -5, 2, -2, 20, -20, 200, 500, 1, -1} {
		at, words := x(percent/100), human.Number(percent)+"%"
		if percent > 0 {
			words = "+" + words
		}
		own := stretch{at - tick.Width(words)/2 - 4, at + tick.Width(words)/2 + 4}
		if percent/100 < lo || percent/100 > hi || slices.ContainsFunc(taken, func(s stretch) bool { return s.from < own.to && own.from < s.to }) {
			continue
		}
		line := gridLine
		if percent == 0 {
			line = draw.LineStyle{Color: muted, Width: 1.2}
		}
		taken = append(taken, own)
		data.StrokeLine2(line, at, data.Min.Y-4, at, data.Max.Y)
		write(data, tick, at, data.Min.Y-14, words)
	}
	write(data, aligned(style(labelSize, ink), text.XCenter), data.Center().X, data.Min.Y-36, "Change from the old median, on a scale that widens near 0")
}
