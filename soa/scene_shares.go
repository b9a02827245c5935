package soa

// How soa-par of scene shares rows in order of depth among cores. This runs once.

import "slices"

// subtreesPerWorker is enough to share the nodes about evenly.
const subtreesPerWorker = 16

// shareSubtrees cuts a tree, given by each row's parent, into a top of rows 0 to top-1
// and some parts. A part is whole subtrees, and so one span of rows at every depth.
func shareSubtrees(parent []uint32, parts int) (top int, shares [][]rowSpan) {
	roots := firstWideDepth(parent, parts*subtreesPerWorker)
	for _, span := range cutEvenly(roots, subtreeSizes(parent), parts) {
		var share []rowSpan
		for ; span.lo < span.hi; span = childrenOf(span, parent) {
			share = append(share, span)
		}
		shares = append(shares, share)
	}
	return roots.lo, shares
}

// firstWideDepth returns the first depth with at least width rows, or the empty one below the last.
func firstWideDepth(parent []uint32, width int) rowSpan {
	depth := rowSpan{0, 1}
	for depth.lo < depth.hi && depth.hi-depth.lo < width {
		depth = childrenOf(depth, parent)
	}
	return depth
}

// childrenOf relies on the column of parents' being sorted. Row 0, the root, is nobody's child.
func childrenOf(span rowSpan, parent []uint32) rowSpan {
	lo, _ := slices.BinarySearch(parent[1:], uint32(span.lo))
	hi, _ := slices.BinarySearch(parent[1:], uint32(span.hi))
	return rowSpan{1 + lo, 1 + hi}
}

// subtreeSizes returns the number of nodes in each row's subtree.
func subtreeSizes(parent []uint32) []int {
	sizes := slices.Repeat([]int{1}, len(parent))
	for row := len(parent) - 1; row > 0; row-- {
		sizes[parent[row]] += sizes[row]
	}
	return sizes
}

// cutEvenly cuts roots into spans whose sizes add up to about the same.
func cutEvenly(roots rowSpan, sizes []int, parts int) []rowSpan {
	total := 0
	for _, size := range sizes[roots.lo:roots.hi] {
		total += size
	}
	spans, row, taken := make([]rowSpan, parts), roots.lo, 0
	for part := range spans {
		first, due := row, total*(part+1)/parts
		for ; taken < due; row++ {
			taken += sizes[row]
		}
		spans[part] = rowSpan{first, row}
	}
	return spans
}
