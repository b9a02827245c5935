package heatmap

import (
	"fmt"
	"slices"

	"example.com/dodbench/internal/render/human"
	"example.com/dodbench/internal/render/page"
	"example.com/dodbench/internal/report/layout"
)

// A painter draws the layouts of one type, all on one scale of heat. A grid is a cache line, and a column a byte.
type painter struct {
	lineSize int
	busiest  float64 // the accesses of the field that has most
}

func newPainter(lineSize int, t layout.Type) painter {
	p := painter{lineSize: lineSize}
	for _, f := range t.Fields {
		p.busiest = max(p.busiest, f.Reads+f.Writes)
	}
	return p
}

// leastShares are those of the busiest field's accesses at which each heat from 1 begins.
var leastShares = [page.Hottest]float64{0, 0.01, 0.1, 0.5}

func (p painter) heat(f layout.Field) (heat int) {
	for _, share := range leastShares {
		if accesses := f.Reads + f.Writes; accesses > 0 && accesses >= share*p.busiest {
			heat++
		}
	}
	return heat
}

func legend() page.HeatMap {
	grid := page.Grid{Title: "Reads and writes", Remark: "against the busiest field's"}
	for heat, text := range slices.Backward([]string{"none", "under 1%", "1% to 10%", "10% to 50%", "50% or more"}) {
		grid.Tiles = append(grid.Tiles, page.Tile{Text: text, Columns: page.GridColumns, Rows: 1, Heat: heat})
	}
	return page.HeatMap{Description: "The colors of the heat maps", Grids: []page.Grid{grid}}
}

// lines draws a value that starts on a cache line. Lines that lie wholly in one field are drawn as one.
func (p painter) lines(title string, size int, fields []layout.Field) (grids []page.Grid) {
	for start := 0; start < size; {
		end := min(start+p.lineSize, size)
		grid := page.Grid{Tiles: p.tiles(fields, start, end)}
		var misses float64
		lines := 1
		for _, f := range fields {
			if whole := (f.Offset + f.Size - start) / p.lineSize; f.Offset <= start && whole > 1 {
				lines, end = whole, start+whole*p.lineSize
			}
		}
		for _, f := range fields { // the misses of a long field are spread over its bytes
			if overlap := min(end, f.Offset+f.Size) - max(start, f.Offset); overlap > 0 {
				misses += f.L1 * float64(overlap) / float64(f.Size)
			}
		}
		grid.Title, grid.Remark = fmt.Sprintf("%sbytes %d–%d", title, start, end-1), missCount(misses)
		if lines > 1 {
			grid.Remark = fmt.Sprintf("%s lines, %s", human.Count(float64(lines)), grid.Remark)
		}
		grids, start = append(grids, grid), end
	}
	return grids
}

// column draws the first line of a slice of small values.
func (p painter) column(part layout.Part) page.Grid {
	var repeated []layout.Field
	var misses float64
	for _, f := range part.Fields {
		misses += f.L1
	}
	for start := 0; start < p.lineSize; start += part.Size {
		for _, f := range part.Fields {
			f.Offset += start
			repeated = append(repeated, f)
		}
	}
	return page.Grid{Title: "column " + part.Name, Remark: missCount(misses), Tiles: p.tiles(repeated, 0, p.lineSize)}
}

func missCount(misses float64) string { return count(misses) + " misses" }

// tiles covers some bytes with fields, which are by offset, and with the padding between them.
func (p painter) tiles(fields []layout.Field, at, end int) (tiles []page.Tile) {
	cover := func(to int, tile page.Tile) {
		for to = min(to, end); at < to; at += tile.Columns * tile.Rows {
			tile.Columns, tile.Rows = min(to-at, page.GridColumns-at%page.GridColumns), 1
			if tile.Columns == page.GridColumns {
				tile.Rows = (to - at) / page.GridColumns
			}
			tiles = append(tiles, tile)
		}
	}
	padding := page.Tile{Detail: "padding"}
	for _, f := range fields {
		cover(f.Offset, padding)
		detail := fmt.Sprintf("%s %s: %s reads, %s writes, %s",
			f.Name, f.Type, count(f.Reads), count(f.Writes), missCount(f.L1))
		cover(f.Offset+f.Size, page.Tile{Text: f.Name, Heat: p.heat(f), Detail: detail})
	}
	cover(end, padding)
	return tiles
}
