package symbolizer

import (
	"bytes"
	"strconv"

	"example.com/dodbench/internal/instrument/cachesim/rewrite"
)

// A listed function is what the compiler's -S flag says of its landmarks.
type listed struct {
	landmarks []rewrite.Landmark
	positions []position
	constants []string // the operand of each I64Const that is an address, such as "main.table+8"; else ""
}

type position struct {
	file string
	line int
	pc   uint64 // at which the runtime's table has the same inlined calls
}

// parseListing returns the functions by name. One that was compiled into several
// packages comes several times.
//
//	main.f STEXT size=9 args=0x18 locals=0x0
//		0x0002 00002 (example.com/m/f.go:16)	F32Load	$0
func parseListing(listing []byte) map[string][]*listed {
	funcs, files := map[string][]*listed{}, map[string]string{}
	var f *listed
	var previous []byte // the pc of the line before, if that was a landmark
	for line := range bytes.Lines(listing) {
		if line[0] != '\t' {
			f, previous = nil, nil
			if name, _, ok := bytes.Cut(line, []byte(" STEXT")); ok {
				f = new(listed)
				funcs[string(name)] = append(funcs[string(name)], f)
			}
			continue
		}
		if f == nil {
			continue
		}
		pc, rest, _ := bytes.Cut(line[1:], []byte(" "))
		where, op, isInstruction := bytes.Cut(rest, []byte(")\t"))
		if !isInstruction {
			continue
		}
		if operand, ok := bytes.CutPrefix(op, []byte("I64Const\t$")); ok {
			f.constants = append(f.constants, addressIn(operand))
		}
		// Instructions share a pc up to and including the first from another inlined
		// call, and the table describes that last one. The others belong with the pc before.
		if bytes.Equal(pc, previous) {
			p := &f.positions[len(f.positions)-1]
			p.pc = max(p.pc, 1) - 1
		}
		previous = nil
		mark := landmarkOf(op)
		if mark == 0 {
			continue
		}
		if mark != rewrite.IndirectCall {
			previous = pc
		}
		f.landmarks, f.positions = append(f.landmarks, mark), append(f.positions, parsePosition(pc, where, files))
	}
	return funcs
}

// parsePosition reads "0x0002" and "00002 (f.go:16". The line stays 0 if there is none.
func parsePosition(pc, where []byte, files map[string]string) (p position) {
	p.pc, _ = strconv.ParseUint(string(pc), 0, 32)
	_, where, _ = bytes.Cut(where, []byte("("))
	if colon := bytes.LastIndexByte(where, ':'); colon >= 0 {
		p.line, _ = strconv.Atoi(string(where[colon+1:]))
		if p.file = files[string(where[:colon])]; p.file == "" {
			p.file = string(where[:colon])
			files[p.file] = p.file
		}
	}
	return p
}

func landmarkOf(instruction []byte) rewrite.Landmark {
	op, _, _ := bytes.Cut(bytes.TrimSpace(instruction), []byte("\t"))
	switch string(op) {
	case "MemoryCopy", "MemoryFill":
		return rewrite.Bulk
	case "If", "BrIf":
		return rewrite.Conditional
	case "CallIndirect":
		return rewrite.IndirectCall
	}
	switch afterType := op[min(len("I64"), len(op)):]; {
	case bytes.HasPrefix(afterType, []byte("Load")):
		return rewrite.Load
	case bytes.HasPrefix(afterType, []byte("Store")):
		return rewrite.Store
	}
	return 0
}
