//go:build peers && cgo

package peers

/*
// cgo refuses -ffp-contract=off here. With gcc, -std=c11 implies it.
#cgo CFLAGS: -O3 -march=native -std=c11
#cgo noescape peers_fly
#cgo nocallback peers_fly
#cgo noescape peers_spark
#cgo nocallback peers_spark
#cgo noescape peers_scene
#cgo nocallback peers_scene
#include "kernels.h"
*/
import "C"

import (
	"unsafe"

	"example.com/dodbench/scenarios"
	"example.com/dodbench/soa/simd"
)

// A burst has the same size in both languages, or this does not compile.
var _ [unsafe.Sizeof(scenarios.ParticleBurst{})]byte = [C.sizeof_burst]byte{}

// first returns the start of a column as C sees it.
func first[To, From any](column []From) *To { return (*To)(unsafe.Pointer(unsafe.SliceData(column))) }

func floats(column []float32) *C.float { return first[C.float](column) }

// Fly is [simd.Flight.Step] for the first n rows.
func Fly(f *simd.Flight, n int) {
	rules := C.flight_rules{C.float(f.Burn), C.float(f.Tank), C.float(f.Thrust), C.float(f.Drag), C.float(f.Seconds)}
	C.peers_fly(C.size_t(n), rules, floats(f.Mass[:n]), floats(f.Fuel), floats(f.Throttle),
		floats(f.Heading[0]), floats(f.Heading[1]), floats(f.Heading[2]),
		floats(f.Pos[0]), floats(f.Pos[1]), floats(f.Pos[2]), floats(f.Vel[0]), floats(f.Vel[1]), floats(f.Vel[2]))
}

// Spark is [simd.Sparks.Step] for all rows, and then the emission of a tick, which
// must fill them again.
func Spark(s *simd.Sparks, bursts []scenarios.ParticleBurst, lives []uint8, firstID uint32) {
	rules := C.spark_rules{C.float(s.Drag), C.float(s.Fall), C.float(s.Seconds)}
	C.peers_spark(C.size_t(len(s.Life)), rules,
		floats(s.Pos[0]), floats(s.Pos[1]), floats(s.Pos[2]), floats(s.Vel[0]), floats(s.Vel[1]), floats(s.Vel[2]),
		first[C.int32_t](s.Life), first[C.uint32_t](s.ID),
		first[C.burst](bursts), C.size_t(len(bursts)), first[C.uint8_t](lives), C.uint32_t(firstID),
		floats(s.Spray[0]), floats(s.Spray[1]), floats(s.Spray[2]))
}

// Scene is [simd.Hierarchy.Compose] up to row composed, and then [simd.Spheres.Cull]
// up to row culled. Either may be 0. The spheres' centers are the hierarchy's origins.
func Scene(h *simd.Hierarchy, composed int, s *simd.Spheres, culled int) (visible []uint32) {
	return s.Visible[:C.peers_scene(C.size_t(composed), C.size_t(culled),
		first[C.uint32_t](h.Parent[:composed]), first[C.float](h.Local), first[C.float](h.World),
		floats(s.Center[0]), floats(s.Center[1]), floats(s.Center[2]), floats(s.Radius[:culled]),
		first[C.uint32_t](s.ID), floats(s.Planes[0][:]), first[C.uint32_t](s.Visible))]
}
