package chart

import (
	"image/color"

	xfont "golang.org/x/image/font"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/vgpdf"
)

// pdfCanvas works around faults of vgpdf.
type pdfCanvas struct{ *vgpdf.Canvas }

// FillString uses the regular weight, because vgpdf embeds only one font file,
// and Windows-1252, which is how it embeds it.
func (c pdfCanvas) FillString(face font.Face, at vg.Point, words string) {
	face.Font.Weight = xfont.WeightNormal
	encoded, _ := encoding.ReplaceUnsupported(charmap.Windows1252.NewEncoder()).String(words)
	c.Canvas.FillString(font.DefaultCache.Lookup(face.Font, face.Font.Size), at, encoded)
}

// SetColor passes on a color whose channels are not multiplied by its alpha,
// because vgpdf would apply the alpha twice.
func (c pdfCanvas) SetColor(with color.Color) {
	if straight, ok := with.(color.NRGBA); ok {
		with = color.RGBA(straight)
	}
	c.Canvas.SetColor(with)
}
