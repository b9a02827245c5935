package rewrite

// Traced describes the code that a rewritten module's log refers to.
type Traced struct {
	Funcs  []Func // those that are not imported, in order
	Sites  []Site // by the number in an event
	Memory []byte // before the module runs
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
