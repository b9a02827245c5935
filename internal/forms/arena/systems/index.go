package systems

import (
	"encoding/binary"
	"errors"
	"slices"

	"example.com/dodbench/dod/ecs"
	"example.com/dodbench/internal/forms/arena"
)

// AppendBinary encodes the index for another process. What never changes comes first.
func (x *Index) AppendBinary(b []byte) ([]byte, error) {
	b = binary.LittleEndian.AppendUint32(slices.Grow(b, 4+8*len(x.Fighters)), uint32(len(x.Fighters)))
	for _, e := range x.Fighters {
		b = binary.LittleEndian.AppendUint64(b, uint64(e))
	}
	return x.Grid.AppendBinary(b)
}

// UnmarshalBinary reverses AppendBinary, and reuses the memory that x has.
func (x *Index) UnmarshalBinary(data []byte) error {
	if len(data) < 4 || uint64(binary.LittleEndian.Uint32(data)) > uint64(len(data)-4)/8 {
		return errors.New("arena: not the encoding of an index")
	}
	n := int(binary.LittleEndian.Uint32(data))
	if x.Grid == nil || len(x.Fighters) != n {
		*x = Index{new(arena.Grid), make([]ecs.Entity, n)}
	}
	for id := range x.Fighters {
		x.Fighters[id] = ecs.Entity(binary.LittleEndian.Uint64(data[4+8*id:]))
	}
	return x.Grid.Decode(data[4+8*n:], n)
}
