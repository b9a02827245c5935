package heap

import (
	"bytes"
	"encoding/binary"
	"strings"
)

// memory is that of the guest.
type memory []byte

func (m memory) word(addr uint64) uint64 { return binary.LittleEndian.Uint64(m[addr:]) }

// name reads one of the runtime's names: a byte of flags, a length, and the text.
func (m memory) name(addr uint64) string {
	length, n := binary.Uvarint(m[addr+1:])
	return string(m[addr+1+uint64(n):][:length])
}

// nameAt reads the name whose offset is at addr. That is negative if package reflect made the type.
func (h *Heap) nameAt(m memory, addr uint64) string {
	offset := int32(binary.LittleEndian.Uint32(m[addr:]))
	if offset <= 0 {
		return "a type made by reflect"
	}
	return m.name(h.runtime.Types + uint64(offset))
}

// described returns the type whose descriptor is at addr.
func (h *Heap) described(m memory, addr uint64) *Type {
	if t := h.descriptors[addr]; t != nil {
		return t
	}
	r := &h.runtime
	t := Type{
		Name: h.nameAt(m, addr+r.Type.Name), Size: uint32(m.word(addr + r.Type.Size)),
		Align: uint32(m[addr+r.Type.Align]), Pointers: m.word(addr+r.Type.PtrBytes) > 0,
	}
	flags := uint64(m[addr+r.Type.Flags])
	if flags&r.Constant.ExtraStar != 0 {
		t.Name = strings.TrimPrefix(t.Name, "*")
	}
	switch uint64(m[addr+r.Type.Kind]) {
	case r.Constant.Array:
		t.Elem = h.described(m, m.word(addr+r.Array.Elem))
	case r.Constant.Struct:
		if named := h.onlyOneShaped(m, addr, t.Name); named != 0 {
			h.descriptors[addr] = h.described(m, named)
			return h.descriptors[addr]
		}
		if flags&r.Constant.Named != 0 {
			t.Package = h.nameAt(m, addr+r.Struct.PkgPath)
		}
		for i := range m.word(addr + r.Struct.Fields + wordSize) {
			field := m.word(addr+r.Struct.Fields) + i*r.Field.Stride
			t.Members = append(t.Members, Member{
				Name:   m.name(m.word(field + r.Field.Name)),
				Offset: uint32(m.word(field + r.Field.Offset)),
				Type:   h.described(m, m.word(field+r.Field.Type)),
			})
		}
	}
	h.descriptors[addr] = h.catalog.Add(t)
	return h.descriptors[addr]
}

// onlyOneShaped returns the descriptor of the named struct for which a shape stands, or 0
// if the struct at addr is no shape, or the module has several such types or none.
func (h *Heap) onlyOneShaped(m memory, addr uint64, name string) (found uint64) {
	const shape = "go.shape."
	if !strings.HasPrefix(name, shape) {
		return 0
	}
	r := &h.runtime
	// Equal fields have equal bytes, since the linker keeps each name and type once.
	fields := func(addr uint64) []byte {
		start, size := m.word(addr+r.Struct.Fields), m.word(addr+r.Struct.Fields+wordSize)*r.Field.Stride
		if start > r.Variables || size > r.Variables-start {
			return nil
		}
		return m[start : start+size]
	}
	for at := r.Types &^ (wordSize - 1); at < r.Variables; at += wordSize {
		kind, flags := uint64(m[at+r.Type.Kind]), uint64(m[at+r.Type.Flags])
		isNamedStruct := kind == r.Constant.Struct && flags&r.Constant.Named != 0
		if !isNamedStruct || m.word(at+r.Type.Size) != m.word(addr+r.Type.Size) || len(fields(at)) == 0 ||
			!bytes.Equal(fields(at), fields(addr)) || strings.Contains(h.nameAt(m, at+r.Type.Name), shape) {
			continue
		}
		if found != 0 {
			return 0
		}
		found = at
	}
	return found
}
