package cachesim

import "example.com/dodbench/internal/instrument/cachesim/model"

// An Access is a load, store, copy or fill, or the part of it that lies in one cache line.
type Access struct {
	Address, Size uint32
	Miss          bool    // in L1
	Site          uint32  // the same for every execution of one instruction
	Stack         []Frame // as in a Sample; accesses share it
}

// A tape keeps the first accesses of the second round. That begins with the
// second op however long the warm-up is, so two benchmarks are taped at the same
// point of their input, with L1 as an op leaves it.
type tape struct {
	limit    int
	accesses []Access
	length   uint32 // of the next Range
	stacks   map[account][]Frame
}

func (m *meter) taping() bool { return m.plan.ops == 1 && len(m.tape.accesses) < m.tape.limit }

// count is Machine.Count for a round that may be taped.
func (m *meter) count(trace model.Trace) (accesses uint64) {
	for m.taping() && trace.Len() > 0 {
		var event model.Trace
		event, trace = trace.Cut(1)
		m.tape.note(event.At(0), m.machine, m.ledger)
		accesses += m.machine.Count(event)
	}
	return accesses + m.machine.Count(trace)
}

// note takes an event that the machine is about to run.
func (t *tape) note(e model.Event, machine *model.Machine, l *ledger) {
	size := uint32(e.Kind())
	switch e.Kind() {
	case model.Branch, model.Call:
		return
	case model.Length:
		t.length = e.Value()
		return
	case model.Range:
		size = t.length
	}
	l.account(e.Site()) // reads the stack
	key := account{l.stack, e.Site()}
	if t.stacks[key] == nil {
		t.stacks[key] = l.symbols.frames(key.site, l.stacks[key.stack])
	}
	for addr := e.Value(); size > 0; {
		part := min(size, machine.LineSize()-addr%machine.LineSize())
		t.accesses = append(t.accesses, Access{addr, part, !machine.Holds(addr), key.site, t.stacks[key]})
		addr, size = addr+part, size-part
	}
}

// rewindTape forgets what came before b.ResetTimer.
func (m *meter) rewindTape() {
	if m.plan.ops == 1 {
		m.tape.accesses, m.tape.stacks = nil, map[account][]Frame{}
	}
}
