package symbolizer

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"iter"
)

// A program counter is a function's number and, below it, a place in the function.
const (
	firstFunc = 0x1000
	pcShift   = 16
)

// tableMagic opens a table in the encoding that this file decodes, for 8-byte
// pointers. Go changes the magic number whenever it changes the encoding.
const tableMagic = "\xf1\xff\xff\xff\x00\x00\x01\x08"

// A table is a module's memory, read as the Go runtime does for a traceback.
// (debug/gosym knows neither inlined calls nor frame sizes.) Reading outside
// the memory gives zeros.
type table struct {
	layout
	memory     []byte
	moduleData uint64 // its address
}

// findTable looks for a header, and then for the module data. That is the place
// which points both to the header and to the names that the header leads to.
func findTable(memory []byte, l layout) (table, error) {
	t := table{layout: l, memory: memory}
	for header := range occurrences(memory, []byte(tableMagic)) {
		names := header + t.uint64(header+l.header.funcnameOffset)
		for pointer := range occurrences(memory, binary.LittleEndian.AppendUint64(nil, header)) {
			if t.moduleData = pointer - l.module.pcHeader; t.field(l.module.funcnametab) == names {
				return t, nil
			}
		}
	}
	return table{}, errors.New("the binary has no runtime.moduledata with a function table in the format of Go 1.20")
}

// occurrences yields each address at which memory has the pattern.
func occurrences(memory, pattern []byte) iter.Seq[uint64] {
	return func(yield func(uint64) bool) {
		for from := 0; ; {
			at := bytes.Index(memory[from:], pattern)
			if at < 0 || !yield(uint64(from+at)) {
				return
			}
			from += at + 1
		}
	}
}

func (t *table) from(addr uint64) []byte { return t.memory[min(addr, uint64(len(t.memory))):] }

func (t *table) uint64(addr uint64) uint64 {
	var word [8]byte
	copy(word[:], t.from(addr))
	return binary.LittleEndian.Uint64(word[:])
}

func (t *table) uint32(addr uint64) uint64 { return t.uint64(addr) & (1<<32 - 1) }

// field returns a word of the module data; of a slice, its address.
func (t *table) field(offset uint64) uint64 { return t.uint64(t.moduleData + offset) }

// length returns that of a slice in the module data.
func (t *table) length(offset uint64) uint64 { return t.field(offset + wordSize) }

// text returns the string at an offset in a slice of the module data, in which a
// zero ends each string. It returns "" unless a string begins there.
func (t *table) text(slice, offset uint64) string {
	addr := t.field(slice) + offset
	if offset >= t.length(slice) || offset > 0 && byte(t.uint64(addr-1)) != 0 {
		return ""
	}
	text, _, _ := bytes.Cut(t.from(addr), []byte{0})
	return string(text)
}

// records returns the address of each function's record, or 0 if it has none.
func (t *table) records(funcs int) []uint64 {
	records := make([]uint64, funcs)
	for i := uint64(0); i+1 < min(t.length(t.module.ftab), uint64(funcs)+1); i++ {
		entry := t.field(t.module.ftab) + i*t.entry.size
		if index := t.field(t.module.text) + t.uint32(entry+t.entry.entryoff) - firstFunc; index < uint64(funcs) {
			records[index] = t.field(t.module.pclntable) + t.uint32(entry+t.entry.funcoff)
		}
	}
	return records
}

// name returns the name of a function, whose offset is at addr.
func (t *table) name(addr uint64) string { return t.text(t.module.funcnametab, t.uint32(addr)) }

// spans yields each value of the pc table at an offset, with the pc at which it
// ends. The offset 0 stands for no table.
func (t *table) spans(offset uint64) iter.Seq2[int64, uint64] {
	return func(yield func(int64, uint64) bool) {
		if offset == 0 {
			return
		}
		data := t.from(t.field(t.module.pctab) + offset)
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

// value returns -1 if the pc table at an offset has none for pc.
func (t *table) value(offset, pc uint64) int64 {
	for value, end := range t.spans(offset) {
		if pc < end {
			return value
		}
	}
	return -1
}

func (t *table) frameSize(record uint64) (size uint64) {
	for value := range t.spans(t.uint32(record + t.function.pcsp)) {
		size = max(size, uint64(max(value, 0)))
	}
	return size
}

// place returns a frame with only its file and line.
func (t *table) place(record, pc uint64) Frame {
	f := Frame{Line: int(max(t.value(t.uint32(record+t.function.pcln), pc), 0))}
	if index := t.value(t.uint32(record+t.function.pcfile), pc); index >= 0 {
		index += int64(t.uint32(record + t.function.cuOffset))
		f.File = t.text(t.module.filetab, t.uint32(t.field(t.module.cutab)+4*uint64(index)))
	}
	return f
}

// inlining returns the offset of the pc table that has the index of the innermost
// inlined call, or 0 if there is none, and the address of the calls.
func (t *table) inlining(record uint64) (indexes, calls uint64) {
	// The record ends with nfuncdata. The offsets of its pc tables follow, then those of its data.
	tables, data := t.uint32(record+t.function.npcdata), t.uint32(record+t.function.nfuncdata)&0xff
	if tables <= t.inlineIndexes || data <= t.inlineCalls {
		return 0, 0
	}
	offsets := record + t.function.nfuncdata + 1
	return t.uint32(offsets + 4*t.inlineIndexes), t.field(t.module.gofunc) + t.uint32(offsets+4*(tables+t.inlineCalls))
}

// frames returns the calls that are in progress at a pc of a function, the
// innermost first. The function must have passed check.
func (t *table) frames(record, pc uint64) []Frame {
	indexes, calls := t.inlining(record)
	var frames []Frame
	for {
		f, index := t.place(record, pc), t.value(indexes, pc)
		if index < 0 {
			f.Function, f.StartLine = t.name(record+t.function.nameOff), int(t.uint32(record+t.function.startLine))
			return append(frames, f)
		}
		call := calls + t.call.size*uint64(index)
		f.Function, f.StartLine, f.Inlined = t.name(call+t.call.nameOff), int(t.uint32(call+t.call.startLine)), true
		frames, pc = append(frames, f), t.uint32(call+t.call.parentPc)
	}
}

// check reads all that frames can read of a function's inlined calls. Each must
// have a name and a file, and lie in a call that comes before it in the list.
// Memory that holds something else fails that within a few calls.
func (t *table) check(record uint64) error {
	indexes, calls := t.inlining(record)
	for index := range t.spans(indexes) {
		if index < 0 {
			continue
		}
		call := calls + t.call.size*uint64(index)
		pc := t.uint32(call + t.call.parentPc)
		if t.name(call+t.call.nameOff) == "" || t.place(record, pc).File == "" || t.value(indexes, pc) >= index {
			return fmt.Errorf("the calls inlined into %s are not where moduledata.gofunc and inlinedCall say",
				t.name(record+t.function.nameOff))
		}
	}
	return nil
}
