package chart

import (
	"math"
	"slices"

	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// Curves is Lines for values of any kind. It chooses a linear or a log axis for
// them, and on a log axis gives zero a place of its own below a break.
type Curves struct {
	XLabel, YLabel string
	YText          func(float64) string
	Ticks          []Mark // on a linear x axis: one or more, ascending, and around every point
	Marks          []Mark
	Curves         []Curve
	Zoom           bool // a linear axis need not start at zero
}

// A Curve is points in the order of their xs.
type Curve struct {
	Key
	Points []Point
}

// A Point is an estimate at an x.
type Point struct {
	X float64
	Estimate
	Apart bool // no line leads here from the point before
}

func (l Curves) height() vg.Length {
	return max(340, vg.Length(len(l.Curves))*legendRow+70) + markRoom(l.Marks)
}

func (l Curves) draw(c draw.Canvas) {
	var estimates []Estimate
	for _, curve := range l.Curves {
		for _, p := range curve.Points {
			estimates = append(estimates, p.Estimate)
		}
	}
	const logAbove = 12
	s, ticks := newScale(estimates, logAbove, l.Zoom), style(noteSize, ink)
	nameRoom := widest(style(labelSize, ink), l.Curves, func(curve Curve) string { return curve.Name })
	legendRoom := margin
	if nameRoom > 0 {
		legendRoom += sampleWidth + nameRoom
	}
	data := draw.Crop(c, 34+widest(ticks, s.ticks, l.YText), -legendRoom, 52, -markRoom(l.Marks)-6)
	first, last := l.Ticks[0].X, l.Ticks[len(l.Ticks)-1].X
	x := func(v float64) vg.Length {
		if first == last {
			return data.Center().X
		}
		return data.X(0.04 + 0.92*(v-first)/(last-first))
	}
	y := func(v float64) vg.Length { return data.Y(0.02 + 0.98*s.at(v)) }

	for _, v := range s.ticks {
		data.StrokeLine2(gridLine, data.Min.X, y(v), data.Max.X, y(v))
		write(c, aligned(ticks, text.XRight), data.Min.X-8, y(v), l.YText(v))
	}
	data.StrokeLines(axisLine, []vg.Point{{X: data.Min.X, Y: data.Max.Y}, data.Min, {X: data.Max.X, Y: data.Min.Y}})
	if s.floor > 0 {
		drawBreak(data, data.Min.X, data.Y(0.02+s.floor/2))
	}
	drawTicks(data, l.Ticks, x)
	for _, m := range withRoom(l.Marks, x) {
		drawMark(data, x(m.X), m.Label)
	}
	label := aligned(style(labelSize, ink), text.XCenter)
	write(c, fitted(label, l.XLabel, data.Size().X), data.Center().X, c.Min.Y+8, l.XLabel)
	label.Rotation = math.Pi / 2
	write(c, fitted(label, s.label(l.YLabel), data.Size().Y), c.Min.X+6, data.Center().Y, s.label(l.YLabel))

	var legend []trace
	for _, curve := range l.Curves {
		if curve.draw(data, x, y); len(curve.Points) > 0 && nameRoom > 0 {
			legend = append(legend, trace{Key: curve.Key, legendY: y(curve.Points[len(curve.Points)-1].Value)})
		}
	}
	spreadLegend(legend, data.Min.Y, data.Max.Y)
	for _, t := range legend {
		t.sample(data, data.Max.X+margin, t.legendY, nameRoom)
	}
}

func (curve Curve) draw(c draw.Canvas, x, y func(float64) vg.Length) {
	const mostMarkers = 50
	for rest := curve.Points; len(rest) > 0; {
		length := 1 + slices.IndexFunc(rest[1:], func(p Point) bool { return p.Apart })
		if length == 0 {
			length = len(rest)
		}
		var line, upper, lower []vg.Point
		for _, p := range rest[:length] {
			at := x(p.X)
			line, upper, lower = append(line, vg.Point{X: at, Y: y(p.Value)}), append(upper, vg.Point{X: at, Y: y(p.Hi)}), append(lower, vg.Point{X: at, Y: y(p.Lo)})
		}
		if rest = rest[length:]; length == 1 {
			fill(c, curve.tint(0x40), box(line[0].X-3, lower[0].Y, line[0].X+3, upper[0].Y))
		} else {
			slices.Reverse(lower)
			c.FillPolygon(curve.tint(0x26), append(upper, lower...))
			c.StrokeLines(curve.line(), line)
		}
		if length == 1 || len(curve.Points) <= mostMarkers {
			for _, p := range line {
				curve.mark(c, p.X, p.Y)
			}
		}
	}
}

var axisLine = draw.LineStyle{Color: muted, Width: 1}

// drawBreak marks where an axis leaves out a part of its range.
func drawBreak(c draw.Canvas, x, y vg.Length) {
	c.StrokeLine2(axisLine, x-6, y-5, x+4, y+3)
	c.StrokeLine2(axisLine, x-3, y-8, x+7, y)
}

// drawTicks draws ticks below c.
func drawTicks(c draw.Canvas, ticks []Mark, x func(float64) vg.Length) {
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
