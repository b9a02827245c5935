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
