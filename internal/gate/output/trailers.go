package output

import (
	"slices"

	"example.com/dodbench/internal/gate"
	"example.com/dodbench/internal/render/page"
)

// trailers returns the lines that would accept some regressions, ready to be copied.
func (v *view) trailers(regressed []*gate.Row) []page.Block {
	var lines page.Verbatim
	for _, row := range regressed[:min(len(regressed), v.room)] {
		if row.Trailer != "" && !slices.Contains(lines, row.Trailer) {
			lines = append(lines, row.Trailer)
		}
	}
	if lines == nil {
		return nil
	}
	const advice = "If a regression is intended, add its line to the message of a commit of this change:"
	return []page.Block{page.Paragraph(advice), lines}
}
