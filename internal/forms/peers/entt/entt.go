//go:build entt

package entt

/*
#cgo CXXFLAGS: -O3 -march=native -std=c++17 -DNDEBUG
#include <stdlib.h>
#include "workload.h"
*/
import "C"

import (
	"fmt"
	"unsafe"
)

// A Workload is one operation on a registry of its own. Close it.
type Workload struct {
	c *C.workload
	n int
}

// New prepares op, which is iterate, random, create or addremove, on as many
// entities as order has. Order is a permutation: that in which random reads them.
func New(op string, order []uint32) (Workload, error) {
	name := C.CString(op)
	defer C.free(unsafe.Pointer(name))
	c := C.workload_new(name, (*C.uint32_t)(unsafe.SliceData(order)), C.size_t(len(order)))
	if c == nil {
		return Workload{}, fmt.Errorf("EnTT has no operation %q on %d entities", op, len(order))
	}
	return Workload{c, len(order)}, nil
}

// Pass applies the operation to every entity. It returns the sum that random read,
// or the number of components that addremove removed.
func (w Workload) Pass() float64 { return float64(C.workload_pass(w.c)) }

// Reset must come between two passes of create. It does nothing for the others.
func (w Workload) Reset() { C.workload_reset(w.c) }

// State returns each entity's position and its velocity, or zeros for none, in any order.
func (w Workload) State() [][4]float64 {
	rows := make([][4]float64, w.n)
	return rows[:C.workload_state(w.c, (*C.double)(unsafe.Pointer(unsafe.SliceData(rows))))]
}

// Close frees the registry.
func (w Workload) Close() { C.workload_free(w.c) }
