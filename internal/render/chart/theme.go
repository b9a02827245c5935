package chart

import (
	"fmt"
	"io"
	"strings"
)

// darkColors replace those of a chart on a dark page. In an SVG file, the value of
// a tint is one less than that of its color.
var darkColors = [][2]string{
	{"#FFFFFF", "#0d1117"}, // the paper
	{"#1A1A1A", "#f0f6fc"}, // ink
	{"#595959", "#a6aeb8"}, // muted
	{"#E0E0E0", "#30363d"}, // faint
	{"#FDEEE2", "#36220f"}, // the shade behind losses
	{"#333333", "#d1d7e0"}, {"#323232", "#d1d7e0"},
	{"#0072B2", "#2f93e0"}, {"#0071B1", "#2f93e0"},
	{"#56B4E9", "#a5dcff"}, {"#55B3E8", "#a5dcff"}, // stays apart from the one above
	{"#D55E00", "#f0741a"}, {"#D45D00", "#f0741a"},
}

// WriteThemedSVG writes the chart as SVG that turns dark where its reader prefers
// that. It has its own background either way, so it can be read on any page.
func (c Chart) WriteThemedSVG(w io.Writer) error {
	var svg, style strings.Builder
	if err := c.Write(&svg, "svg"); err != nil {
		return err
	}
	// gonum gives black text no color.
	fmt.Fprintf(&style, "<style>@media (prefers-color-scheme: dark) {\ntext{fill:%s}\n", darkColors[1][1])
	for _, pair := range darkColors {
		for _, property := range []string{"fill", "stroke"} {
			if light := property + ":" + pair[0]; strings.Contains(svg.String(), light) {
				fmt.Fprintf(&style, "[style*=%q]{%s:%s!important}\n", light, property, pair[1])
			}
		}
	}
	const defaults = "font-variant:normal;font-weight:normal;font-style:normal;"
	text := strings.ReplaceAll(svg.String(), defaults, "")
	_, err := io.WriteString(w, strings.Replace(text, "<g ", style.String()+"}</style>\n<g ", 1))
	return err
}
