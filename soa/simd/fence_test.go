//go:build linux || darwin

package simd

import (
	"math/rand/v2"
	"os"
	"reflect"
	"runtime/debug"
	"syscall"
	"testing"
	"unsafe"
)

// A fence moves slices to the edge of a page, next to one that faults when touched.
type fence struct {
	pages [][]byte
	used  int
	atEnd bool
}

func newFence(t *testing.T, slices int) *fence {
	t.Helper()
	size := os.Getpagesize()
	memory, err := syscall.Mmap(-1, 0, (2*slices+1)*size, syscall.PROT_NONE, syscall.MAP_ANON|syscall.MAP_PRIVATE)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = syscall.Munmap(memory) })
	f := &fence{}
	for i := range slices {
		f.pages = append(f.pages, memory[(2*i+1)*size:][:size])
		if err := syscall.Mprotect(f.pages[i], syscall.PROT_READ|syscall.PROT_WRITE); err != nil {
			t.Fatal(err)
		}
	}
	return f
}

// move fences every slice in v.
func (f *fence) move(v reflect.Value) {
	switch v.Kind() {
	case reflect.Pointer:
		f.move(v.Elem())
	case reflect.Struct:
		for i := range v.NumField() {
			f.move(v.Field(i))
		}
	case reflect.Array:
		for i := range v.Len() {
			f.move(v.Index(i))
		}
	case reflect.Slice:
		page := f.pages[f.used%len(f.pages)]
		if f.used++; f.atEnd {
			page = page[len(page)-v.Len()*int(v.Type().Elem().Size()):]
		}
		moved := reflect.SliceAt(v.Type().Elem(), unsafe.Pointer(&page[0]), v.Len())
		reflect.Copy(moved, v)
		v.Set(moved)
	}
}

func fenced[T any](f *fence, value T) T {
	f.move(reflect.ValueOf(&value))
	return value
}

// The other tests see a stray write, but not a stray read.
func TestKernelsStayInsideTheirSlices(t *testing.T) {
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	f, rng := newFence(t, 16), rand.New(rand.NewPCG(1, 2))
	bytes := func(n int) []uint8 { return fenced(f, randomBytes(rng, n)) }
	ids := func(n int) []uint32 { return fenced(f, filled(rng, n, rng.Uint32)) }
	points := func(n int) []float32 { return fenced(f, floats(rng, n, -9, 9)) }
	set := func(n int) []uint64 { return fenced(f, filled(rng, n/16+1, rng.Uint64)) }
	column := func(n int) []uint8 { return bytes(64 * (n/16 + 1)) }
	sparks := func(n int) *Sparks { s, _ := twinSparks(rng, n); return fenced(f, s) }
	for name, run := range map[string]func(n int){
		"Flight": func(n int) { fenced(f, randomFlight(rng, n)).Step(0, n) },
		"Steps":  func(n int) { fenced(f, randomFlight(rng, n)).stepByStep(0, n) },
		"Product": func(int) {
			matrix := func() *[3][4]float32 { return &fenced(f, make([][3][4]float32, 1))[0] }
			Product(matrix(), matrix(), matrix())
		},
		"Hierarchy": func(n int) { fenced(f, randomHierarchy(rng, n)).Compose(1, n) },
		"Spheres":   func(n int) { fenced(f, randomSpheres(rng, n)).Cull(0, n) },
		"Watch":     func(n int) { fenced(f, new(randomWatch(rng, n))).Step(0, n) },
		"Lookout": func(n int) {
			fenced(f, randomLookout(rng, n+7)).Survey(n-1, &[3]Run{{0, uint32(n + 7)}}, new(Sightings))
		},
		"Sparks": func(n int) { sparks(n).Step(0, n) },
		"Emit":   func(n int) { sparks(n).Emit(0, &Burst{Lives: bytes(n)}) },
		"Recovery": func(n int) {
			(&Recovery{Condition: bytes(n), HP: points(n), Wait: fenced(f, make([]int32, n))}).Step(0, n)
		},
		"Repel":     func(n int) { Repel(points(n), points(n), 0, 0, 1, 1) },
		"Nearest":   func(n int) { Nearest(ids(n), points(n), points(n), 0, 0) },
		"IndexEach": func(n int) { IndexEach(fenced(f, make([]int, n)), ids(4*n), ids(n)) },
		"Below":     func(n int) { Below(column(n), 9, set(n), set(n)) },
		"BelowEach": func(n int) { BelowEach(column(n), column(n), set(n), set(n)) },
		"Fill":      func(n int) { Fill(column(n), 9, set(n)) },
		"Drain":     func(n int) { Drain(column(n), 9, set(n)) },
		"Approach":  func(n int) { Approach(column(n), column(n), 9, set(n), set(n)) },
	} {
		for n := 1; n <= 80; n++ {
			for _, f.atEnd = range []bool{false, true} {
				if panics(func() { run(n) }) {
					t.Fatalf("%s on %d rows touched memory outside them (at the end: %t)", name, n, f.atEnd)
				}
			}
		}
	}
	if last := bytes(1); !panics(func() { Fill(unsafe.Slice(&last[0], 64), 9, []uint64{2}) }) {
		t.Error("the fence did not stop a kernel")
	}
}
