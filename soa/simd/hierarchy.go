package simd

// A Hierarchy is the columns of the transform kernel of scene. A transform is the
// top three rows of a 4 by 4 matrix. The columns must not overlap.
type Hierarchy struct {
	Parent       []uint32
	Local, World [][3][4]float32
	Origin       [3][]float32 // the last column of World
}

// Compose sets World and Origin of rows lo to hi-1, in order, to the parent's
// World times Local. It panics if a column lacks one of the rows, or if a parent
// is not an earlier row.
func (t *Hierarchy) Compose(lo, hi int) {
	if useVectors && lo < hi {
		last := hi - 1
		_, _, _, _ = t.Parent[lo], t.Parent[last], t.Local[last], t.World[last]
		_, _, _ = t.Origin[0][last], t.Origin[1][last], t.Origin[2][last]
		lo = hierarchyVector(t, lo, hi) // it stops at a bad parent
	}
	if lo < hi {
		t.composeGo(lo, hi)
	}
}

func (t *Hierarchy) composeGo(lo, hi int) {
	for row := lo; row < hi; row++ {
		world, parent, local := &t.World[row], &t.World[:row][t.Parent[row]], &t.Local[row]
		a, b, c := parent[0][0], parent[0][1], parent[0][2]
		d, e, f := parent[1][0], parent[1][1], parent[1][2]
		g, h, i := parent[2][0], parent[2][1], parent[2][2]
		turn := func(column int) (float32, float32, float32) {
			x, y, z := local[0][column], local[1][column], local[2][column]
			return float32(a*x) + float32(b*y) + float32(c*z),
				float32(d*x) + float32(e*y) + float32(f*z),
				float32(g*x) + float32(h*y) + float32(i*z)
		}
		world[0][0], world[1][0], world[2][0] = turn(0)
		world[0][1], world[1][1], world[2][1] = turn(1)
		world[0][2], world[1][2], world[2][2] = turn(2)
		x, y, z := turn(3)
		x, y, z = x+parent[0][3], y+parent[1][3], z+parent[2][3]
		world[0][3], world[1][3], world[2][3] = x, y, z
		t.Origin[0][row], t.Origin[1][row], t.Origin[2][row] = x, y, z
	}
}
