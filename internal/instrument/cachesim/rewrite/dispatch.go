package rewrite

import (
	"bytes"
	"strings"
)

// A dispatch is the head of a Go function, through which Go routes every jump:
//
//	loop
//	  block block block
//	    local.get PC; br_table
//	  end ... end ...                  each block's end is a jump target
//	  i32.const K; local.set PC; br 1  a jump to target K
//
// That costs an indirect branch and a check of the log. A target that lies
// ahead is the end of a block that is still open, so the rewriter branches
// there directly. Blocks are named by their depth.
type dispatch struct {
	loop    uint32
	targets []uint32 // by value of PC
	open    uint32   // the deepest of its blocks that has not ended
}

// readDispatch returns the dispatch that code begins with, or the zero value.
func readDispatch(code []byte) dispatch {
	code, ok := bytes.CutPrefix(code, copySP)
	var d dispatch
	cut := func(prefix ...byte) (found bool) {
		code, found = bytes.CutPrefix(code, prefix)
		return found
	}
	if cut(opBlock, typeVoid) {
		d.loop++
	}
	ok = ok && cut(opLoop, typeVoid)
	d.loop++
	for d.open = d.loop; cut(opBlock, typeVoid); {
		d.open++
	}
	if !ok || !cut(opLocalGet, localPC, opBrTable) {
		return dispatch{}
	}
	r := reader{data: code}
	for range r.count() + 1 {
		d.targets = append(d.targets, d.open-r.uint())
	}
	return d
}

// isJump reports whether code begins with the three instructions of a jump.
func isJump(code []instruction) bool {
	return len(code) > 2 && code[0].op == opI32Const && code[1].is(opLocalSet, localPC) && code[2].op == opBr
}

// target returns the block whose end a jump leads to, or 0 if code begins with none.
func (d *dispatch) target(code []instruction) uint32 {
	if d.targets == nil || !isJump(code) {
		return 0
	}
	return d.targets[min(int(code[0].arg), len(d.targets)-1)]
}

// ends returns the index in code of the end of each of the dispatch's blocks.
func (d *dispatch) ends(code []instruction) []int {
	ends := make([]int, d.open+1)
	depth, open := uint32(0), d.open
	for i, in := range code {
		switch {
		case in.op >= opBlock && in.op <= opIf:
			depth++
		case in.op == opEnd && depth > 0:
			if depth == open {
				ends[depth] = i
				open--
			}
			depth--
		}
	}
	return ends
}

// shortcut translates a forward jump, if code begins with one.
func (f *function) shortcut(code []instruction) bool {
	d := &f.dispatch
	target := d.target(code)
	if target <= d.loop || target > d.open || f.depth()-code[2].arg != d.loop {
		return false
	}
	f.instructions++
	f.leaveRun()
	f.out.op(opBr, f.depth()-target)
	f.dead = true
	return true
}

// isCheck reports whether the if at index i is a check of bounds, of a pointer
// or of the stack. Those always go one way, so the predictor is spared them.
func (f *function) isCheck(i int) bool {
	return f.leadsToFailure(i+1) || isJump(f.code[i+1:]) && f.leadsToFailure(i+4)
}

// leadsToFailure reports whether the code from index i on goes straight to a
// panic, or to a larger stack.
func (f *function) leadsToFailure(i int) bool {
	for jumps := 0; i < len(f.code) && jumps < 3; i++ {
		in := f.code[i]
		switch target := f.dispatch.target(f.code[i:]); {
		case target > 0 && int(target) < len(f.ends):
			i = f.ends[target]
			jumps++
		case in.op == opCall:
			return f.failures[in.arg] != notAFailure
		case in.op <= opCallIndirect && in.op != opEnd && in.op != opNop:
			return false
		}
	}
	return false
}

// A failure is a function that a failed check calls.
type failure uint8

const (
	notAFailure failure = iota
	panics
	unwinds // never returns to its caller, although code follows the call
)

func failureOf(name string) failure {
	name, ok := strings.CutPrefix(name, "runtime.")
	switch {
	case !ok:
	case name == "sigpanic", name == "morestack", name == "morestack_noctxt":
		return unwinds
	case name == "gopanic", name == "throw", name == "fatal", strings.HasPrefix(name, "panic"), strings.HasPrefix(name, "goPanic"):
		return panics
	}
	return notAFailure
}
