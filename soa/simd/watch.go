package simd

// A Watch is the columns and the constants of the states kernel.
type Watch struct {
	State        []uint32 // the low two bits say idle, alerted, chasing or fleeing
	Alarm        []int32
	Range, HP    []uint16
	Pos          [3][]float32
	Gaze, Rested []uint32

	Sight, WeakHP  int32
	Glance         uint32
	Chase          float32
	Player, Escape [3]float32
}

// Step lets rows lo to hi-1 do the job of their state and take a transition. It
// panics if a column lacks one of them.
func (w *Watch) Step(lo, hi int) {
	if whole := (hi - lo) &^ 7; useVectors && whole > 0 {
		last := hi - 1
		_, _, _, _, _ = w.State[lo], w.State[last], w.Alarm[last], w.Range[last], w.HP[last]
		_, _, _, _, _ = w.Pos[0][last], w.Pos[1][last], w.Pos[2][last], w.Gaze[last], w.Rested[last]
		watchVector(w, lo, lo+whole)
		lo += whole
	}
	w.stepGo(lo, hi)
}

func (w *Watch) stepGo(lo, hi int) {
	const idle, alerted, chasing, fleeing = 0, 1, 2, 3
	for i := lo; i < hi; i++ {
		sees, weak := int32(w.Range[i]) < w.Sight, int32(w.HP[i]) < w.WeakHP
		switch state := &w.State[i]; *state & 3 {
		case idle:
			if w.Rested[i]++; w.Alarm[i] > 0 {
				*state = alerted
			}
		case alerted:
			w.Gaze[i] += w.Glance
			switch w.Alarm[i]--; {
			case sees && weak:
				*state = fleeing
			case sees:
				*state = chasing
			case w.Alarm[i] <= 0:
				*state = idle
			}
		case chasing:
			for axis, pos := range &w.Pos {
				pos[i] += float32((w.Player[axis] - pos[i]) * w.Chase)
			}
			if weak {
				*state = fleeing
			} else if !sees {
				*state = alerted
			}
		case fleeing:
			for axis, pos := range &w.Pos {
				pos[i] += w.Escape[axis]
			}
			if w.Alarm[i]--; w.Alarm[i] <= 0 {
				*state = idle
			}
		}
	}
}
