package simd

// A Recovery is the columns and the constants of the health kernel.
type Recovery struct {
	Condition []uint8 // 0 is healthy, 1 is hurt, and anything else is dead
	HP        []float32
	Wait      []int32

	Regen, MaxHP float32
}

// Step lets rows lo to hi-1 wait, regenerate or respawn. It panics if a column
// lacks one of them.
func (r *Recovery) Step(lo, hi int) {
	if whole := (hi - lo) &^ 31; useVectors && whole > 0 {
		_, _, _, _ = r.Condition[lo], r.Condition[hi-1], r.HP[hi-1], r.Wait[hi-1]
		recoveryVector(r, lo, lo+whole)
		lo += whole
	}
	if lo < hi {
		r.stepGo(lo, hi)
	}
}

func (r *Recovery) stepGo(lo, hi int) {
	const healthy, hurt = 0, 1
	condition := r.Condition[lo:hi]
	hp, wait := r.HP[lo:][:len(condition)], r.Wait[lo:][:len(condition)]
	regen, maxHP := r.Regen, r.MaxHP
	for i, c := range condition {
		switch {
		case c == healthy:
		case wait[i] > 0:
			wait[i]--
		case c == hurt && hp[i]+regen < maxHP:
			hp[i] += regen
		default:
			hp[i], condition[i] = maxHP, healthy
		}
	}
}
