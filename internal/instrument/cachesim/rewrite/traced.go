package rewrite

import (
	"errors"
	"fmt"
	"slices"
)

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

	Dispatches bool // it routes its jumps in the way that the rewriter knows

	code []byte // before it was rewritten
}

// Constants returns the low halves of the function's 64-bit constants, in order.
// The addresses of the globals that it uses are among them.
func (f Func) Constants() (values []uint32) {
	for _, in := range decode(&reader{data: f.code}, nil) {
		if in.op == opI64Const {
			values = append(values, in.arg)
		}
	}
	return values
}

// CheckConventions returns an error unless the module has what the rewriter
// recognizes Go's own plumbing by. If it missed that plumbing, the module would
// still run, but checks and jumps would be counted as the program's branches.
func (t *Traced) CheckConventions() error {
	failures := []string{"runtime.sigpanic", "runtime.morestack", "runtime.morestack_noctxt", "runtime.gopanic"}
	for _, name := range failures {
		if !slices.ContainsFunc(t.Funcs, func(f Func) bool { return f.Name == name }) {
			return fmt.Errorf("the module has no function named %s", name)
		}
	}
	// Every program has this function, and it has loops.
	if !slices.ContainsFunc(t.Funcs, func(f Func) bool { return f.Name == "runtime.main" && f.Dispatches }) {
		return errors.New("runtime.main does not begin with a table of its jumps")
	}
	return nil
}

// A Site is an instruction that logs events.
type Site struct {
	Func     uint32 // index in Funcs
	Landmark uint32 // index in its Landmarks
}

// Writes reports whether a site that accesses memory changes it.
func (t *Traced) Writes(site uint32) bool {
	s := t.Sites[site]
	mark := t.Funcs[s.Func].Landmarks[s.Landmark]
	// A copy or fill is several sites, of which the destination is the last.
	lastOfItsLandmark := int(site)+1 == len(t.Sites) || t.Sites[site+1] != s
	return mark == Store || mark == Bulk && lastOfItsLandmark
}
