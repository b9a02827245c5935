package rewrite

import "bytes"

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

// shortcut translates a forward jump, if the input begins with one.
func (f *function) shortcut() bool {
	d, r := &f.dispatch, f.in
	if d.targets == nil || r.byte() != opI32Const {
		return false
	}
	pc := r.uint()
	if !bytes.Equal(r.take(3), []byte{opLocalSet, localPC, opBr}) || f.depth-r.uint() != d.loop {
		return false
	}
	target := d.targets[min(int(pc), len(d.targets)-1)]
	if target <= d.loop || target > d.open {
		return false
	}
	f.in = r
	f.leaveRun()
	f.out.op(opBr, f.depth-target)
	return true
}
