// Package inner is another package of the benchmarks' module.
package inner

// Touch writes to each line.
//
//go:noinline
func Touch[T ~[8]int](data []T) {
	for i := range data {
		data[i][0]++ // other package
	}
}
