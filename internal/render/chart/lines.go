package chart

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"example.com/dodbench/internal/render/human"
)

// Lines shows estimates along one axis, with their intervals as bands. Both axes
// are logarithmic; if the first x is not positive, the xs are evenly spaced.
type Lines struct {
	XLabel, YLabel string
	X              []float64 // two or more, ascending
	XText          func(float64) string
	Lines          []Line
	Marks          []Mark
}

// A Line has an estimate for each x. One that is not positive is left out.
type Line struct {
	Key
	Y []Estimate
}

// An Estimate is a value between two bounds, which may equal it.
type Estimate struct{ Value, Lo, Hi float64 }

const (
	legendRow vg.Length = 19
	yAxisRoom vg.Length = 90 // at most, for its label and its ticks
)

func (l Lines) height() vg.Length { return max(420, vg.Length(len(l.Lines))*legendRow+70) }

// position returns where the ith x lies on a linear axis.
func (l Lines) position(i int) float64 {
	if l.X[0] > 0 {
		return math.Log(l.X[i])
	}
	return float64(i)
}

func (l Lines) draw(c draw.Canvas) {
	p := newPlot()
	var ys []float64
	var estimates []Estimate
	for _, line := range l.Lines {
		for _, e := range line.Y {
			ys, estimates = append(ys, e.Value), append(estimates, e)
		}
	}
	setLog(&p.Y, withIntervals(ys, estimates), human.Number)
	nameRoom := widest(style(labelSize, ink), l.Lines, func(line Line) string { return line.Name })
	plotArea := draw.Crop(c, 0, -(sampleWidth + nameRoom + margin), 0, -markRoom(l.Marks))
	l.setX(&p.X, plotArea.Size().X-yAxisRoom)
	p.Add(layer(func(c draw.Canvas, x, y func(float64) vg.Length) {
		for _, tick := range p.Y.Tick.Marker.Ticks(0, 0) {
			c.StrokeLine2(gridLine, c.Min.X, y(tick.Value), c.Max.X, y(tick.Value))
		}
		for _, m := range l.Marks {
			if at := math.Log(m.X); l.X[0] > 0 && at > p.X.Min && at < p.X.Max {
				drawMark(c, x(at), m.Label)
			}
		}
		l.drawLines(c, x, y, nameRoom)
	}))
	drawPlot(plotArea, p, l.XLabel, l.YLabel)
}

// setX puts a tick at every x, and labels those that have room on an axis of the
// given length.
func (l Lines) setX(axis *plot.Axis, length vg.Length) {
	first, last := l.position(0), l.position(len(l.X)-1)
	axis.Min, axis.Max = first-0.03*(last-first), last+0.03*(last-first)
	var ticks plot.ConstantTicks
	free := vg.Length(math.Inf(-1)) // where the last label ends
	for i, x := range l.X {
		tick := plot.Tick{Value: l.position(i)}
		label, at := clean(l.XText(x)), length*vg.Length((tick.Value-axis.Min)/(axis.Max-axis.Min))
		if half := axis.Tick.Label.Width(label)/2 + 3; at-half >= free {
			tick.Label, free = label, at+half
		}
		ticks = append(ticks, tick)
	}
	axis.Tick.Marker = ticks
}

// A trace is a line on the canvas.
type trace struct {
	Key
	points  []vg.Point
	legendY vg.Length
}

func (l Lines) drawLines(c draw.Canvas, x, y func(float64) vg.Length, nameRoom vg.Length) {
	var traces []trace
	for _, line := range toldApart(l.Lines) {
		var points, upper, lower []vg.Point
		for i, e := range line.Y {
			if at := x(l.position(i)); e.Value > 0 && e.Lo > 0 {
				points = append(points, vg.Point{X: at, Y: y(e.Value)})
				upper = append(upper, vg.Point{X: at, Y: min(y(e.Hi), c.Max.Y)})
				lower = append(lower, vg.Point{X: at, Y: max(y(e.Lo), c.Min.Y)})
			}
		}
		if len(points) > 0 {
			slices.Reverse(lower)
			c.FillPolygon(line.tint(0x1a), append(upper, lower...))
			traces = append(traces, trace{line.Key, points, points[len(points)-1].Y})
		}
	}
	spreadLegend(traces, c.Min.Y, c.Max.Y)
	for _, t := range traces {
		c.StrokeLines(t.line(), t.points)
		for _, point := range t.points {
			t.mark(c, point.X, point.Y)
		}
		t.sample(c, c.Max.X+margin, t.legendY, nameRoom)
	}
}

// spreadLegend keeps each entry as near to the end of its line as the others allow.
func spreadLegend(traces []trace, bottom, top vg.Length) {
	slices.SortStableFunc(traces, func(a, b trace) int { return cmp.Compare(a.legendY, b.legendY) })
	for i := range traces {
		traces[i].legendY = max(traces[i].legendY, bottom)
		bottom = traces[i].legendY + legendRow
	}
	for i := range slices.Backward(traces) {
		traces[i].legendY = min(traces[i].legendY, top)
		top = traces[i].legendY - legendRow
	}
}
