package simd

import "math"

// Repel sums the pushes that the points (x[i], y[i]) give a point at (atX, atY).
// Each is the offset times strength/(distance² + softening), cut to a whole number
// that must fit an int32. The sums wrap around, so they do not depend on the order
// of the points. Repel panics if y is shorter than x.
func Repel(x, y []float32, atX, atY, strength, softening float32) (sumX, sumY int32) {
	whole := 0
	if useVectors && len(x) >= 8 {
		whole = len(x) &^ 7
		_ = y[len(x)-1]
		sumX, sumY = repelVector(&x[0], &y[0], whole, atX, atY, strength, softening)
	}
	restX, restY := repelGo(x[whole:], y[whole:], atX, atY, strength, softening)
	return sumX + restX, sumY + restY
}

func repelGo(x, y []float32, atX, atY, strength, softening float32) (sumX, sumY int32) {
	for i := range x {
		dx, dy := atX-x[i], atY-y[i]
		weight := strength / (float32(dx*dx) + float32(dy*dy) + softening)
		sumX, sumY = sumX+int32(dx*weight), sumY+int32(dy*weight)
	}
	return sumX, sumY
}

// Nearest returns the id of the point (x[i], y[i]) that is nearest to (atX, atY),
// and the square of its distance, which must be finite for every point. A tie goes
// to the lowest id. With no points it returns the largest value of each type.
// Nearest panics if x or y is shorter than ids.
func Nearest(ids []uint32, x, y []float32, atX, atY float32) (id uint32, distance2 float32) {
	id, distance2 = math.MaxUint32, math.MaxFloat32
	whole := 0
	if useVectors && len(ids) >= 8 {
		whole = len(ids) &^ 7
		_, _ = x[len(ids)-1], y[len(ids)-1]
		id, distance2 = nearestVector(&ids[0], &x[0], &y[0], whole, atX, atY)
	}
	return nearestGo(ids[whole:], x[whole:], y[whole:], atX, atY, id, distance2)
}

// nearestGo goes on from the best point so far.
func nearestGo(ids []uint32, x, y []float32, atX, atY float32, best uint32, least float32) (uint32, float32) {
	for i, id := range ids {
		dx, dy := atX-x[i], atY-y[i]
		if d := float32(dx*dx) + float32(dy*dy); d <= least && (d < least || id < best) {
			best, least = id, d
		}
	}
	return best, least
}
