package arena

import (
	"encoding/binary"
	"errors"
	"math"
	"slices"

	"example.com/dodbench/scenarios"
)

const entryBytes = 16

var le = binary.LittleEndian

// AppendBinary encodes the fighters of the last Sort, for another process to search.
func (g *Grid) AppendBinary(b []byte) ([]byte, error) {
	entries := g.entries[:g.Filed()]
	b = slices.Grow(b, 8+len(entries)*entryBytes)
	b = le.AppendUint32(le.AppendUint32(b, uint32(g.width)), uint32(len(g.entries)))
	for _, e := range entries {
		b = le.AppendUint64(b, uint64(math.Float32bits(e.pos.X))|uint64(math.Float32bits(e.pos.Y))<<32)
		b = le.AppendUint64(b, uint64(e.badge.ID)|uint64(e.badge.Team)<<32)
	}
	return b, nil
}

// Decode replaces g, which may be zero, with what AppendBinary wrote of a grid
// that has room for n fighters. It counts them again, which is cheaper than sending the starts.
func (g *Grid) Decode(data []byte, n int) error {
	broken := errors.New("arena: not the encoding of a grid")
	if len(data) < 8 || int(le.Uint32(data[4:])) != n || len(data[8:])%entryBytes != 0 || len(data[8:])/entryBytes > n {
		return broken
	}
	width := int(le.Uint32(data))
	if width < 3 || float64(width) > 2*math.Sqrt(float64(n))+8 { // the widest that any crowding makes it
		return broken
	}
	if width != g.width || n != len(g.entries) {
		*g = Grid{width: width, starts: make([]uint32, width*width+1), entries: make([]entry, n)}
	}
	data = data[8:]
	clear(g.starts)
	for i, side := 0, float32(width-3); len(data) >= entryBytes; i, data = i+1, data[entryBytes:] {
		pos := scenarios.Vec2{X: math.Float32frombits(le.Uint32(data)), Y: math.Float32frombits(le.Uint32(data[4:]))}
		if inside := pos.X >= 0 && pos.X <= side && pos.Y >= 0 && pos.Y <= side; !inside {
			return broken
		}
		g.entries[i] = entry{pos, scenarios.FighterBadge{ID: le.Uint32(data[8:]), Team: le.Uint32(data[12:])}}
		g.starts[g.square(pos)+1]++
	}
	var start uint32
	for i, count := range g.starts {
		start += count
		g.starts[i] = start
	}
	return nil
}
