package rewrite

import (
	"encoding/binary"

	"example.com/dodbench/internal/cachesim/model"
)

// The log lies between the nil page and the module's data, in memory that Go
// reserves for JavaScript hosts, so it moves no address of the program.
//
//	logStart        limit →          ← cursor            logEnd
//	   │    slack     │     free       │ run │ newest … oldest │
//
// It fills downward: the first store of a run then has the highest offset, and
// its bounds check covers the others. Each backward jump raises the limit by one, so
// that a loop which touches no memory reaches the host too.
const (
	logStart = 4096
	logEnd   = 12288

	entrySize = 8   // an address and a size, 32 bits each
	maxRun    = 32  // entries written before the cursor has to move
	slack     = 192 // entries that may be written between two checks

	emptyCursor = logEnd - maxRun*entrySize
	emptyLimit  = logStart + slack*entrySize
)

// A Log is a batch of accesses, given by the two arguments of DrainFunc.
type Log struct{ Cursor, Limit uint32 }

// Len returns the number of accesses.
func (l Log) Len() int { return int(emptyCursor-l.Cursor) / entrySize }

// Jumps returns the number of times that the guest went to the top of a
// WebAssembly loop. In Go code, that is every backward jump.
func (l Log) Jumps() int { return int(l.Limit - emptyLimit) }

// Accesses decodes the log from the guest's memory into buf, oldest first.
func (l Log) Accesses(memory []byte, buf []model.Access) []model.Access {
	n := l.Len()
	if cap(buf) < n {
		buf = make([]model.Access, (logEnd-logStart)/entrySize)
	}
	buf = buf[:n]
	log := (*[logEnd]byte)(memory)
	for i := range buf {
		entry := binary.LittleEndian.Uint64(log[logEnd-(i+1)*entrySize:])
		buf[i] = model.Access{Addr: uint32(entry), Size: uint32(entry >> 32)}
	}
	return buf
}

// drainBody is a function that hands the log to the host and empties it.
func (m *module) drainBody() []byte {
	w := writer{0} // no locals
	w.op(opGlobalGet, m.cursor)
	w.op(opGlobalGet, m.limit)
	w.op(opCall, m.hostDrain())
	w.constant(opI32Const, emptyCursor)
	w.op(opGlobalSet, m.cursor)
	w.constant(opI32Const, emptyLimit)
	w.op(opGlobalSet, m.limit)
	w.bytes(opEnd)
	return w
}

// record logs the address in a local, with a size and offset known in advance.
func (f *function) record(addr uint32, size, offset int64) {
	f.beginEntry(addr)
	f.out.constant(opI64Const, size<<32+offset)
	f.endEntry()
}

// recordRange logs the address and the size in two locals.
func (f *function) recordRange(addr, size uint32) {
	f.beginEntry(addr)
	f.out.op(opLocalGet, size)
	f.out.bytes(opI64ExtendU, opI64Const, 32, opI64Shl)
	f.endEntry()
}

func (f *function) beginEntry(addr uint32) {
	f.out.op(opGlobalGet, f.cursor)
	f.out.op(opLocalGet, addr)
	f.out.bytes(opI64ExtendU)
}

func (f *function) endEntry() {
	f.sites++
	f.run++
	f.out.bytes(opI64Add, opI64Store, 3)
	f.out.uint((maxRun - f.run) * entrySize)
	if f.run == maxRun {
		f.commit()
	}
}

// commit moves the cursor past the current run. It precedes all control flow.
func (f *function) commit() {
	if f.run == 0 {
		return
	}
	f.add(f.cursor, -int64(f.run)*entrySize)
	f.run = 0
	if f.checkEveryRun {
		f.check()
	}
}

// check drains the log if it has reached its limit.
func (f *function) check() {
	f.out.op(opGlobalGet, f.cursor)
	f.out.op(opGlobalGet, f.limit)
	f.out.bytes(opI32LtU, opIf, typeVoid)
	f.out.op(opCall, f.drain())
	f.out.bytes(opEnd)
}

func (f *function) add(global uint32, n int64) {
	f.out.op(opGlobalGet, global)
	f.out.constant(opI32Const, n)
	f.out.bytes(opI32Add)
	f.out.op(opGlobalSet, global)
}
