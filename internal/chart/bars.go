package chart

import (
	"slices"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// Bars shows labeled horizontal bars, a row for each key, in panels side by
// side. All panels have one linear scale, from zero.
type Bars struct {
	Keys   []Key
	Panels []Panel
	// Full, if set, is the value that fills a panel. It is shown as a track.
	Full float64
}

// A Panel has a bar for each key.
type Panel struct {
	Title string
	Bars  []Bar
}

// A Bar may be only a label, which then says why there is no value.
type Bar struct {
	Value float64
	Label string
	Pale  bool // an estimate, not a measurement
}

const (
	panelsPerBand           = 4
	panelHeading  vg.Length = 26
)

func (b Bars) bandHeight() vg.Length { return panelHeading + vg.Length(len(b.Keys))*rowHeight + 8 }

func (b Bars) height() vg.Length {
	return vg.Length((len(b.Panels)+panelsPerBand-1)/panelsPerBand) * b.bandHeight()
}

func (b Bars) draw(c draw.Canvas) {
	largest := b.Full
	var all []Bar
	for _, panel := range b.Panels {
		all = append(all, panel.Bars...)
		for _, bar := range panel.Bars {
			largest = max(largest, bar.Value)
		}
	}
	labelRoom := widest(style(noteSize, ink), all, func(bar Bar) string {
		if bar.Value <= 0 {
			return ""
		}
		return bar.Label
	})
	for band := range slices.Chunk(b.Panels, panelsPerBand) {
		rows := drawKeys(draw.Crop(c, 0, 0, 0, -panelHeading), b.Keys)
		panelWidth := rows.Size().X / vg.Length(min(len(b.Panels), panelsPerBand))
		for i, panel := range band {
			left := rows.Min.X + vg.Length(i)*panelWidth
			write(c, fitted(bold(noteSize), panel.Title, panelWidth-margin), left, c.Max.Y-panelHeading/2, panel.Title)
			b.drawPanel(rows, panel, left, max(1, panelWidth-labelRoom-margin-6), largest)
		}
		c = draw.Crop(c, 0, 0, 0, -b.bandHeight())
	}
}

func (b Bars) drawPanel(c draw.Canvas, panel Panel, left, room vg.Length, largest float64) {
	const half = rowHeight * 0.33
	for row, bar := range panel.Bars {
		y, end, labelStyle := rowY(c, row), left, style(noteSize, muted)
		if bar.Value > 0 {
			end, labelStyle = left+room*vg.Length(bar.Value/largest), style(noteSize, ink)
			shade := b.Keys[row].tint(0xff)
			if bar.Pale {
				shade = b.Keys[row].tint(0x70)
			}
			if b.Full > 0 {
				fill(c, faint, box(left, y-half, left+room, y+half))
			}
			fill(c, shade, box(left, y-half, end, y+half))
			if b.Full > 0 {
				end = left + room
			}
		}
		write(c, labelStyle, end+6, y, bar.Label)
	}
	c.StrokeLine2(draw.LineStyle{Color: muted, Width: 1}, left, c.Max.Y, left, c.Max.Y-vg.Length(len(b.Keys))*rowHeight)
}
