package chart

import (
	"image/color"
	"math"
	"slices"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// A Key names a line or a row and gives it its look: the family chooses the
// color, and the rung the dash and the marker.
type Key struct {
	Name   string
	Family string
	Rung   int
}

// The colors are from Okabe and Ito's palette, which stays distinct under the
// common kinds of color blindness. These are the ones dark enough to project.
var familyColors = map[string]color.NRGBA{
	"oop": {0xd5, 0x5e, 0x00, 0xff},
	"aos": {0x33, 0x33, 0x33, 0xff},
	"soa": {0x00, 0x72, 0xb2, 0xff},
	"dod": {0x00, 0x9e, 0x73, 0xff},

	"orange": {0xe6, 0x9f, 0x00, 0xff},
	"sky":    {0x56, 0xb4, 0xe9, 0xff},
}

// palette is the order of colors for series that have no family.
var palette = []string{"soa", "oop", "dod", "", "aos", "orange", "sky"}

// Nth returns a key with the nth color, and with the dash and marker of a rung.
func Nth(name string, color, rung int) Key { return Key{name, palette[color%len(palette)], rung} }

// toldApart gives spare colors to a family that has nearly all of some lines,
// since one color then tells nothing. Its first line keeps the family's.
func toldApart(lines []Line) []Line {
	const fewest, share = 4, 0.75
	sizes := map[string]int{}
	for _, line := range lines {
		sizes[line.Family]++
	}
	spare := slices.DeleteFunc(slices.Clone(palette), func(family string) bool { return sizes[family] > 0 })
	lines, seen := slices.Clone(lines), 0
	for i, line := range lines {
		if size := sizes[line.Family]; size >= fewest && float64(size) >= share*float64(len(lines)) {
			if seen > 0 && seen <= len(spare) {
				lines[i].Family = spare[seen-1]
			}
			seen++
		}
	}
	return lines
}

var otherColor = color.NRGBA{0xcc, 0x79, 0xa7, 0xff}

var dashes = [][]vg.Length{nil, {9, 4}, {2, 3}, {9, 3, 2, 3}, {4, 4}, {15, 4}, {9, 3, 2, 3, 2, 3}}

// markers and dashes differ in number, so their pairs repeat only after 70 rungs.
var markers = []marker{
	{24, 0, false}, {4, 45, false}, {3, 90, false}, {4, 0, false}, {3, 270, false},
	{24, 0, true}, {4, 45, true}, {3, 90, true}, {4, 0, true}, {3, 270, true},
}

func (k Key) color() color.NRGBA {
	if c, ok := familyColors[k.Family]; ok {
		return c
	}
	return otherColor
}

func (k Key) tint(alpha uint8) color.Color {
	c := k.color()
	c.A = alpha
	return c
}

func (k Key) line() draw.LineStyle {
	return draw.LineStyle{Color: k.color(), Width: 2.2, Dashes: dashes[k.Rung%len(dashes)]}
}

// A marker is a regular polygon.
type marker struct {
	corners int
	degrees float64 // of the first corner
	hollow  bool
}

func (k Key) mark(c draw.Canvas, x, y vg.Length) {
	m := markers[k.Rung%len(markers)]
	radius := 4 + 6/float64(m.corners) // so that all look equally large
	var outline vg.Path
	if m.corners > 4 {
		outline.Move(vg.Point{X: x + vg.Length(radius), Y: y})
		outline.Arc(vg.Point{X: x, Y: y}, vg.Length(radius), 0, 2*math.Pi)
	} else {
		for i := range m.corners {
			sin, cos := math.Sincos((m.degrees/360 + float64(i)/float64(m.corners)) * 2 * math.Pi)
			corner := vg.Point{X: x + vg.Length(radius*cos), Y: y + vg.Length(radius*sin)}
			if i == 0 {
				outline.Move(corner)
			} else {
				outline.Line(corner)
			}
		}
	}
	outline.Close()
	c.SetColor(k.color())
	if m.hollow {
		c.SetColor(color.White)
	}
	c.Fill(outline)
	c.SetLineStyle(draw.LineStyle{Color: k.color(), Width: 1.5})
	c.Stroke(outline)
}

// sampleWidth is the room that sample takes, with a gap after it.
const sampleWidth vg.Length = 52

// sample draws a piece of the key's line and then its name, from x on.
func (k Key) sample(c draw.Canvas, x, y, nameRoom vg.Length) {
	c.StrokeLine2(k.line(), x, y, x+sampleWidth-8, y)
	k.mark(c, x+sampleWidth/2-4, y)
	write(c, fitted(style(labelSize, ink), k.Name, nameRoom), x+sampleWidth, y, k.Name)
}

// rowY returns the middle of a row, counted from the top of c.
func rowY(c draw.Canvas, row int) vg.Length { return c.Max.Y - (vg.Length(row)+0.5)*rowHeight }

// drawKeys draws a key for each row at the left of c, and returns the rest of c.
func drawKeys(c draw.Canvas, keys []Key) draw.Canvas {
	room := widest(style(labelSize, ink), keys, func(k Key) string { return k.Name })
	for row, k := range keys {
		k.sample(c, c.Min.X, rowY(c, row), room)
	}
	return draw.Crop(c, sampleWidth+room+margin, 0, 0, 0)
}
