package simd

// Spheres is the columns and the planes of the culling kernel of scene. The
// columns must not overlap, and every distance to a plane must be a number.
type Spheres struct {
	Center      [3][]float32
	Radius      []float32
	ID, Visible []uint32

	Planes [6][4]float32 // each a normal and an offset
}

// Cull writes to Visible[lo:end], in order, the ids of those of rows lo to hi-1
// that are wholly behind no plane. It leaves rubbish in Visible[end:hi]. It
// panics if a column lacks a row.
func (s *Spheres) Cull(lo, hi int) (end int) {
	end = lo
	if whole := (hi - lo) &^ 7; useVectors && whole > 0 {
		last := hi - 1
		_, _, _, _ = s.Radius[lo], s.Radius[last], s.ID[last], s.Visible[last]
		_, _, _ = s.Center[0][last], s.Center[1][last], s.Center[2][last]
		end = spheresVector(s, lo, lo+whole)
		lo += whole
	}
	if lo < hi {
		end = s.cullGo(lo, hi, end)
	}
	return end
}

func (s *Spheres) cullGo(lo, hi, end int) int {
	xs, ys, zs, radii := s.Center[0][:hi], s.Center[1][:hi], s.Center[2][:hi], s.Radius[:hi]
rows:
	for row := lo; row < hi; row++ {
		x, y, z, limit := xs[row], ys[row], zs[row], -radii[row]
		for i := range s.Planes {
			if p := &s.Planes[i]; float32(p[0]*x)+float32(p[1]*y)+float32(p[2]*z)+p[3] < limit {
				continue rows
			}
		}
		s.Visible[end] = s.ID[row]
		end++
	}
	return end
}
