package simd

// Sparks is the columns and the constants of the particles kernels. The columns
// must not overlap.
type Sparks struct {
	Pos, Vel [3][]float32
	Life     []int32
	ID       []uint32

	Spray               [3][]float32 // what particle i of a burst adds to its velocity
	Drag, Fall, Seconds float32
}

// Step ages and moves rows lo to hi-1, and packs those with life left into rows
// lo to end-1, in order. It leaves rubbish in rows end to hi-1. It panics if a
// column lacks a row.
func (s *Sparks) Step(lo, hi int) (end int) {
	end = lo
	if whole := (hi - lo) &^ 7; useVectors && whole > 0 {
		s.mustHaveRows(lo, hi)
		end = sparksVector(s, lo, lo+whole)
		lo += whole
	}
	if lo < hi {
		end = s.stepGo(lo, hi, end)
	}
	return end
}

func (s *Sparks) mustHaveRows(lo, hi int) {
	last := hi - 1
	_, _, _ = s.Life[lo], s.Life[last], s.ID[last]
	_, _, _ = s.Pos[0][last], s.Pos[1][last], s.Pos[2][last]
	_, _, _ = s.Vel[0][last], s.Vel[1][last], s.Vel[2][last]
}

func (s *Sparks) stepGo(lo, hi, end int) int {
	px, py, pz := s.Pos[0][:hi], s.Pos[1][:hi], s.Pos[2][:hi]
	vx, vy, vz := s.Vel[0][:hi], s.Vel[1][:hi], s.Vel[2][:hi]
	lives, ids := s.Life[:hi], s.ID[:hi]
	drag, fall, seconds := s.Drag, s.Fall, s.Seconds
	for i := lo; i < hi; i++ {
		life := lives[i] - 1
		x, y, z := float32(vx[i]*drag), float32(vy[i]*drag)-fall, float32(vz[i]*drag)
		px[end], py[end], pz[end] = px[i]+float32(x*seconds), py[i]+float32(y*seconds), pz[i]+float32(z*seconds)
		vx[end], vy[end], vz[end], lives[end], ids[end] = x, y, z, life, ids[i]
		if life > 0 {
			end++
		}
	}
	return end
}

// A Burst is particles that start from one point, with consecutive ids.
type Burst struct {
	Pos, Vel [3]float32
	FirstID  uint32
	Lives    []uint8 // one for each particle
}

// Emit writes the particles of b from row on. It panics if a column or the spray
// is too short.
func (s *Sparks) Emit(row int, b *Burst) {
	n := len(b.Lives)
	if !useVectors || n < 8 {
		s.emitGo(row, b)
		return
	}
	s.mustHaveRows(row, row+n)
	_, _, _ = s.Spray[0][n-1], s.Spray[1][n-1], s.Spray[2][n-1]
	burstVector(s, row, b)
}

func (s *Sparks) emitGo(row int, b *Burst) {
	n := len(b.Lives)
	for axis := range 3 {
		pos, vel := s.Pos[axis][row:][:n], s.Vel[axis][row:][:n]
		from, speed := b.Pos[axis], b.Vel[axis]
		for i, spray := range s.Spray[axis][:n] {
			pos[i], vel[i] = from, speed+spray
		}
	}
	lives, ids := s.Life[row:][:n], s.ID[row:][:n]
	for i, life := range b.Lives {
		lives[i], ids[i] = int32(life), b.FirstID+uint32(i)
	}
}
