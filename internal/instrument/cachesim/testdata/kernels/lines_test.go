package kernels

import (
	"testing"

	"example.com/fixture/kernels/inner"
)

func first(l *line) { l[0]++ } // inlined twice

func both(a, b *line) {
	first(a) // first call
	first(b) // second call
}

// The tests find these lines by their comments.
func BenchmarkLines(b *testing.B) {
	const n = 4096
	x, y, z, w := make([]line, n), make([]line, n), make([]line, n), make([]line, n)
	m, other := map[int]int{}, make([][8]int, 2*n)
	for i := range 4 * n {
		m[i] = i
	}
	done := make(chan bool)
	for b.Loop() {
		for i := range n {
			both(&x[i], &y[i])      // outer call
			z[i][0] = 1             // store
			w[i][1], w[i][2] = 1, 2 // wider store
		}
		copy(x, y) // copy
		for i := range n {
			sink += m[i] // look-up
		}
		go func() {
			inner.Touch(other) // goroutine
			done <- true
		}()
		<-done
	}
}

// An op touches a line in each page of 16 MiB, which is twice what the TLB maps.
func BenchmarkPages(b *testing.B) {
	pages := make([][4096]byte, 4096)
	for b.Loop() {
		for i := range pages {
			pages[i][0]++
		}
	}
}
