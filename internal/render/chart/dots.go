package chart

import (
	"image/color"

	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"example.com/dodbench/internal/render/human"
)

// Dots shows rows of ratios on one log axis, with the side below 1 shaded.
type Dots struct {
	XLabel string
	Legend []Key
	Rows   []DotRow
}

// A DotRow has a label at its left and a note at its right.
type DotRow struct {
	Label, Note string
	Dots        []Dot
}

// A Dot is a positive ratio, drawn with its key's marker.
type Dot struct {
	Key
	Ratio float64
}

var belowOne = color.NRGBA{0xfd, 0xee, 0xe2, 0xff}

func (d Dots) height() vg.Length { return vg.Length(len(d.Rows)+1)*rowHeight + 4 + xAxisRoom }

func (d Dots) draw(c draw.Canvas) {
	left := c.Min.X
	for _, k := range d.Legend {
		k.mark(c, left+6, rowY(c, 0))
		write(c, style(labelSize, ink), left+18, rowY(c, 0), k.Name)
		left += style(labelSize, ink).Width(clean(k.Name)) + 44
	}
	c = draw.Crop(c, 0, 0, 0, -rowHeight-4)

	ratios := []Estimate{exactly(0.5), exactly(2)}
	for _, row := range d.Rows {
		for _, dot := range row.Dots {
			ratios = append(ratios, exactly(dot.Ratio))
		}
	}
	labelRoom := widest(style(labelSize, ink), d.Rows, func(row DotRow) string { return row.Label })
	noteRoom := widest(style(noteSize, ink), d.Rows, func(row DotRow) string { return row.Note })
	data, s := draw.Crop(c, labelRoom+margin, -noteRoom-margin, xAxisRoom, 0), positiveScale(ratios)
	fill(data, belowOne, box(data.Min.X, data.Min.Y, data.X(s.at(1)), data.Max.Y))
	x := drawXAxis(data, s, func(v float64) string { return human.Number(v) + "×" }, d.XLabel)
	data.StrokeLine2(draw.LineStyle{Color: muted, Width: 1.2}, x(1), data.Min.Y, x(1), data.Max.Y)
	for i, row := range d.Rows {
		y := rowY(c, i)
		data.StrokeLine2(gridLine, data.Min.X, y, data.Max.X, y)
		write(c, fitted(aligned(style(labelSize, ink), text.XRight), row.Label, labelRoom), c.Min.X+labelRoom, y, row.Label)
		write(c, fitted(style(noteSize, ink), row.Note, noteRoom), c.Max.X-noteRoom, y, row.Note)
		for _, dot := range row.Dots {
			dot.mark(data, x(dot.Ratio), y)
		}
	}
}
