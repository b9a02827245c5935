package symbolizer

import "io/fs"

// Runtime says where one release of Go keeps what describes its data. The
// fields of the inner structs are offsets, unless they say otherwise.
type Runtime struct {
	Type     struct{ Size, PtrBytes, Flags, Align, Kind, Name uint64 }
	Array    struct{ Elem, Len uint64 }
	Struct   struct{ Fields, PkgPath uint64 } // the path is that of a named struct
	Field    struct{ Name, Type, Offset, Stride uint64 }
	Span     struct{ Start uint64 }
	G        struct{ StackTop uint64 }
	Constant struct{ Array, Struct, Named, ExtraStar uint64 } // values of Kind and Flags

	// Addresses in the module. What lies before Variables is read only.
	Types, Variables, End uint64
	WithPointers          [2]struct{ From, To uint64 } // the variables that have some
}

// Runtime computes that from the src folder of the toolchain that built the module.
func (m *Map) Runtime(goSource fs.FS) (Runtime, error) {
	const abi = "internal/abi"
	var r Runtime
	d := newDeclarations(goSource)

	t := d.structOf(abi, "Type")
	r.Type.Size, r.Type.PtrBytes = t.offset("Size_", word), t.offset("PtrBytes", word)
	r.Type.Flags, r.Type.Align, r.Type.Kind = t.offset("TFlag", 1), t.offset("FieldAlign_", 1), t.offset("Kind_", 1)
	r.Type.Name = t.offset("Str", half)

	array := d.structOf(abi, "ArrayType")
	r.Array.Elem, r.Array.Len = array.offset("Elem", word), array.offset("Len", word)

	s := d.structOf(abi, "StructType")
	r.Struct.Fields = s.offset("Fields", slice)
	r.Struct.PkgPath = s.size() + d.structOf(abi, "UncommonType").offset("PkgPath", half)

	field := d.structOf(abi, "StructField")
	r.Field.Name, r.Field.Type = field.offset("Name", word), field.offset("Typ", word)
	r.Field.Offset, r.Field.Stride = field.offset("Offset", word), field.size()

	r.Span.Start = d.runtimeStruct("mspan").offset("startAddr", word)
	r.G.StackTop = d.runtimeStruct("g").offset("stack", 2*word) + d.runtimeStruct("stack").offset("hi", word)

	r.Constant.Array, r.Constant.Struct = d.abiConstant("Array"), d.abiConstant("Struct")
	r.Constant.Named, r.Constant.ExtraStar = d.abiConstant("TFlagNamed"), d.abiConstant("TFlagExtraStar")

	module := d.runtimeStruct("moduledata")
	r.Types = m.table.field(module.offset("types", word))
	r.Variables = m.table.field(module.offset("noptrdata", word))
	r.End = m.table.field(module.offset("end", word))
	for i, section := range []string{"data", "bss"} {
		r.WithPointers[i].From = m.table.field(module.offset(section, word))
		r.WithPointers[i].To = m.table.field(module.offset("e"+section, word))
	}
	return r, d.err
}
