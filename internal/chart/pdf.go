package chart

import (
	xfont "golang.org/x/image/font"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/vgpdf"
)

// pdfCanvas works around two faults of vgpdf: it fails on a bold face, and it
// writes UTF-8 into fonts that it has embedded as Windows-1252.
type pdfCanvas struct{ *vgpdf.Canvas }

func (c pdfCanvas) FillString(face font.Face, at vg.Point, words string) {
	if face.Font.Weight == xfont.WeightBold {
		// The outlines stay bold; only the name under which they are filed changes.
		face.Font.Weight, face.Font.Variant = xfont.WeightNormal, face.Font.Variant+"Heavy"
	}
	encoded, _ := encoding.ReplaceUnsupported(charmap.Windows1252.NewEncoder()).String(words)
	c.Canvas.FillString(face, at, encoded)
}
