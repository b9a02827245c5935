package rewrite

// Traced describes the code that a rewritten module's log refers to.
type Traced struct {
	Funcs []Func // those that are not imported, in order
	Sites []Site // by the number in an event

	segments []segment
}

// A Func is a function of the module.
type Func struct {
	Name      string // as in a Hook
	Landmarks []Landmark
}

// A Site is an instruction that logs events.
type Site struct {
	Func     uint32 // index in Funcs
	Landmark uint32 // index in its Landmarks
}

type segment struct {
	addr uint32
	data []byte
}

// Memory returns what the module's memory holds before it runs.
func (t *Traced) Memory() []byte {
	size := 0
	for _, s := range t.segments {
		size = max(size, int(s.addr)+len(s.data))
	}
	memory := make([]byte, size)
	for _, s := range t.segments {
		copy(memory[s.addr:], s.data)
	}
	return memory
}
