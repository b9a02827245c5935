package source

import (
	"bytes"
	"encoding/binary"
	"errors"
)

// A program counter is a function's number and, below it, a place in the function.
const (
	firstFunc = 0x1000
	pcShift   = 16
)

// Offsets in the runtime's moduledata and _func.
const (
	moduleNames   = 1 * 8
	moduleUnits   = 4 * 8
	moduleFiles   = 7 * 8
	modulePCs     = 10 * 8
	moduleRecords = 13 * 8
	moduleFuncs   = 16 * 8
	moduleText    = 22 * 8
	moduleData    = 40 * 8

	funcName      = 4
	funcSP        = 16
	funcFile      = 20
	funcLine      = 24
	funcTables    = 28 // how many there are
	funcUnit      = 32
	funcStartLine = 36
	funcDataCount = 43
	funcEnd       = 44

	inlineTable = 2 // the index of the table of inlined calls
	inlineData  = 3 // and of their records
	inlineSize  = 16
)

const tableMagic = "\xf1\xff\xff\xff\x00\x00\x01\x08"

var errNoTable = errors.New("this version of Go keeps its line table in an unknown way")

// A table is a module's memory, read as the Go runtime does for a traceback.
// (debug/gosym knows neither inlined calls nor frame sizes.) Reading outside
// the memory gives zeros.
type table struct {
	memory []byte
	module uint64 // address of the moduledata
}

func findTable(memory []byte) (table, error) {
	t := table{memory: memory}
	for from := 0; ; {
		at := bytes.Index(memory[from:], []byte(tableMagic))
		if at < 0 {
			return table{}, errNoTable
		}
		header := uint64(from + at)
		start := binary.LittleEndian.AppendUint64(nil, header)
		start = binary.LittleEndian.AppendUint64(start, header+t.uint64(header+32))
		if module := bytes.Index(memory, start); module >= 0 {
			t.module = uint64(module)
			return t, nil
		}
		from += at + 1
	}
}

func (t table) from(addr uint64) []byte { return t.memory[min(addr, uint64(len(t.memory))):] }

func (t table) uint64(addr uint64) uint64 {
	var word [8]byte
	copy(word[:], t.from(addr))
	return binary.LittleEndian.Uint64(word[:])
}

func (t table) uint32(addr uint64) uint64  { return t.uint64(addr) & (1<<32 - 1) }
func (t table) field(offset uint64) uint64 { return t.uint64(t.module + offset) }

func (t table) text(addr uint64) string {
	text, _, _ := bytes.Cut(t.from(addr), []byte{0})
	return string(text)
}

// records returns the address of each function's record, or 0 if it has none.
func (t table) records(funcs int) []uint64 {
	records := make([]uint64, funcs)
	for i := uint64(0); i+1 < min(t.field(moduleFuncs+8), uint64(funcs)+1); i++ {
		entry := t.field(moduleFuncs) + 8*i
		if index := t.field(moduleText) + t.uint32(entry) - firstFunc; index < uint64(funcs) {
			records[index] = t.field(moduleRecords) + t.uint32(entry+4)
		}
	}
	return records
}

func (t table) name(addr uint64) string { return t.text(t.field(moduleNames) + t.uint32(addr)) }

// spans yields each value of the table whose offset is at addr, with the pc at which it ends.
func (t table) spans(addr uint64) func(func(value int64, end uint64) bool) {
	return func(yield func(int64, uint64) bool) {
		if t.uint32(addr) == 0 {
			return
		}
		data := t.from(t.field(modulePCs) + t.uint32(addr))
		for value, end := int64(-1), uint64(0); ; {
			change, n := binary.Varint(data)
			if n <= 0 || change == 0 && end > 0 {
				return
			}
			length, m := binary.Uvarint(data[n:])
			value, end = value+change, end+length
			if m <= 0 || !yield(value, end) {
				return
			}
			data = data[n+m:]
		}
	}
}

// value returns -1 if the table has none for pc.
func (t table) value(addr, pc uint64) int64 {
	for value, end := range t.spans(addr) {
		if pc < end {
			return value
		}
	}
	return -1
}

func (t table) frameSize(record uint64) (size uint64) {
	for value := range t.spans(record + funcSP) {
		size = max(size, uint64(max(value, 0)))
	}
	return size
}

func (t table) file(record, pc uint64) string {
	index := t.value(record+funcFile, pc)
	if index < 0 {
		return ""
	}
	return t.text(t.field(moduleFiles) + t.uint32(t.field(moduleUnits)+4*(t.uint32(record+funcUnit)+uint64(index))))
}

// frames returns the calls that are in progress at a pc of a function, the innermost first.
func (t table) frames(record, pc uint64) []Frame {
	const maxInlined = 100
	tables, hasInlined := t.uint32(record+funcTables), t.uint32(record+funcDataCount)&0xff > inlineData
	calls := t.field(moduleData) + t.uint32(record+funcEnd+4*(tables+inlineData))
	var frames []Frame
	for {
		f := Frame{File: t.file(record, pc), Line: int(max(t.value(record+funcLine, pc), 0))}
		index := int64(-1)
		if hasInlined && tables > inlineTable && len(frames) < maxInlined {
			index = t.value(record+funcEnd+4*inlineTable, pc)
		}
		if index < 0 {
			f.Function, f.StartLine = t.name(record+funcName), int(t.uint32(record+funcStartLine))
			return append(frames, f)
		}
		call := calls + inlineSize*uint64(index)
		f.Function, f.StartLine, f.Inlined = t.name(call+4), int(t.uint32(call+12)), true
		frames, pc = append(frames, f), t.uint32(call+8)
	}
}
