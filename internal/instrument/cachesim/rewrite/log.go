package rewrite

import "example.com/dodbench/internal/instrument/cachesim/model"

// The log lies between the nil page and the module's data, in memory that Go
// reserves for JavaScript hosts, so it moves no address of the program.
//
//	logStart        limit →          ← cursor            logEnd
//	   │    slack     │     free       │ run │ newest … oldest │
//
// It fills downward: the first store of a run then has the highest offset, and
// its bounds check covers the others. Each backward jump raises the limit by one, so
// that a loop which logs nothing reaches the host too. The cursor shares a global
// with the count of instructions, so that one addition moves both.
const (
	logStart = 4096
	logEnd   = 12288

	maxRun = 32  // events written before the cursor has to move
	slack  = 192 // events that may be written between two checks

	emptyCursor = logEnd - maxRun*model.EventSize
	emptyLimit  = logStart + slack*model.EventSize
)

// MaxBatch is more than the events of one batch.
const MaxBatch = (logEnd - logStart) / model.EventSize

// CallLimit names an exported global, which starts as Batched. While the host
// has it set to EveryCall, the log is also drained as functions are entered and
// left, so that a batch comes from one call of one function.
const (
	CallLimit = "cachesim.callLimit"
	Batched   = emptyLimit
	EveryCall = emptyCursor
)

// A Place is where in a function the log was drained. It tells how to find the
// return address.
type Place uint32

// The places.
const (
	Elsewhere Place = iota // there is no telling
	AtEntry                // the stack pointer is at the return address
	InBody                 // the function's frame lies between them
	AtExit                 // the return address has just been popped

	placeBits = 2
)

// A Log is a batch of events.
type Log struct {
	Instructions uint32 // executed since the last batch
	// Jumps is the number of times that the guest went to the top of a
	// WebAssembly loop. In Go code, that is every backward jump.
	Jumps uint32

	Func  uint32 // the one that drained the log, as an index in Traced.Funcs
	Place Place
	SP    uint32

	cursor uint32
}

// NewLog takes the arguments of DrainFunc.
func NewLog(args []uint64) Log {
	state, limit, place := args[0], uint32(args[1]), uint32(args[2])
	return Log{
		Instructions: uint32(state >> 32), Jumps: limit - emptyLimit, cursor: uint32(state),
		Func: place >> placeBits, Place: Place(place % (1 << placeBits)), SP: uint32(args[3]),
	}
}

// Trace returns the events as a view of the guest's memory.
func (l Log) Trace(memory []byte) model.Trace {
	return memory[l.cursor+maxRun*model.EventSize : logEnd]
}

// drainBody is a function that hands the log to the host and empties it.
func (m *module) drainBody() []byte {
	w := writer{0} // no locals
	w.op(opGlobalGet, m.state)
	w.op(opGlobalGet, m.limit)
	w.op(opLocalGet, 0)
	w.op(opGlobalGet, globalSP)
	w.op(opCall, m.hostDrain())
	w.constant(opI64Const, emptyCursor)
	w.op(opGlobalSet, m.state)
	w.constant(opI32Const, emptyLimit)
	w.op(opGlobalSet, m.limit)
	w.bytes(opEnd)
	return w
}

// pending is what has run since the cursor last moved.
type pending struct{ events, instructions uint32 }

// recordOperand logs the i32 on top of the operand stack, and leaves it there.
func (f *function) recordOperand(kind model.Kind, offset uint32) {
	f.out.op(opLocalTee, f.addrLocal())
	f.record(kind, f.addrLocal(), offset)
}

// record logs a new site, whose value is a local plus an offset.
func (f *function) record(kind model.Kind, local, offset uint32) {
	site := uint32(len(f.Sites) + len(f.sites))
	f.sites = append(f.sites, Site{f.index, uint32(len(f.landmarks) - 1)})
	if f.events == 0 {
		f.cursor()
		f.out.op(opLocalSet, f.cursorLocal())
	}
	f.events++
	f.out.op(opLocalGet, f.cursorLocal())
	f.out.op(opLocalGet, local)
	f.out.bytes(opI64ExtendU)
	f.out.constant(opI64Const, int64(model.NewEvent(kind, site, offset)))
	f.out.bytes(opI64Add, opI64Store, 3)
	f.out.uint((maxRun - f.events) * model.EventSize)
	if f.events == maxRun {
		f.commit()
	}
}

func (f *function) cursor() {
	f.out.op(opGlobalGet, f.state)
	f.out.bytes(opI32WrapI64)
}

// commit moves the cursor past the current run. It precedes every call, and
// every place where paths meet.
func (f *function) commit() {
	p := f.pending
	if f.pending = (pending{}); p == f.pending {
		return
	}
	f.out.op(opGlobalGet, f.state)
	f.out.constant(opI64Const, int64(p.instructions)<<32-int64(p.events)*model.EventSize)
	f.out.bytes(opI64Add)
	f.out.op(opGlobalSet, f.state)
	if f.checkEveryRun && p.events > 0 {
		f.check(InBody)
	}
}

// check drains the log if it has reached its limit.
func (f *function) check(place Place) {
	f.cursor()
	if place == AtEntry || place == AtExit {
		f.out.op(opGlobalGet, f.callLimit)
	} else {
		f.out.op(opGlobalGet, f.limit)
	}
	f.out.bytes(opI32LtU, opIf, typeVoid)
	f.callDrain(place)
	f.out.bytes(opEnd)
}

func (f *function) callDrain(place Place) {
	f.out.constant(opI32Const, int64(f.index)<<placeBits|int64(place))
	f.out.op(opCall, f.drain())
}

func (f *function) add(global uint32, n int64) {
	f.out.op(opGlobalGet, global)
	f.out.constant(opI32Const, n)
	f.out.bytes(opI32Add)
	f.out.op(opGlobalSet, global)
}
