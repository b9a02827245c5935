// Package soa holds the struct-of-arrays forms of each scenario: a slice per
// field, in plain Go, with vector instructions, and on every core.
package soa

// staggeredColumns returns count columns of n floats that start in different
// cache sets.
//
// Go starts a large slice on a page boundary, so row i of separately made
// columns has the same low address bits in all of them. Those bits choose the
// cache set, and a set holds only 8 or 12 lines: a loop over more columns than
// that evicts each line before it has used it up. Here the columns share one
// allocation and each starts a few lines further into a page than the last.
func staggeredColumns(count, n int) [][]float32 {
	const line, page = 64 / 4, 4096 / 4
	const stagger = 5 * line // odd, so 64 columns reach 64 different sets
	stride := (n+line-1)/line*line | line
	if n >= page {
		stride = (n+page-1)/page*page + stagger
	}
	block := make([]float32, count*stride)
	columns := make([][]float32, count)
	for i := range columns {
		columns[i] = block[i*stride:][:n:n]
	}
	return columns
}

// alignedColumns returns count columns made the obvious way, one by one.
func alignedColumns(count, n int) [][]float32 {
	columns := make([][]float32, count)
	for i := range columns {
		columns[i] = make([]float32, n)
	}
	return columns
}
