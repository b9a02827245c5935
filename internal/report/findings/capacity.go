package findings

import "math"

// FrameNs is the length of a frame at 60 Hz.
const FrameNs = 1e9 / 60

// A Capacity is how many entities a form can tick in one frame.
type Capacity struct {
	Entities float64
	// Extrapolated means that no measured size lies on the other side of it, so
	// it assumes that the time per entity stays as it was at the nearest size.
	Extrapolated bool
}

// CapacityOf returns the capacity of a form, given points of ascending size that
// are otherwise alike. It is the zero value if the form has no result there.
func CapacityOf(form string, points []*Point) Capacity {
	tick := func(r *Result) float64 { return r.Time.Median * float64(r.Case.Entities) }
	var fits *Result
	for _, p := range points {
		switch r := p.Result(form); {
		case r == nil:
		case tick(r) <= FrameNs:
			fits = r
		case fits == nil || fits.Case.Entities == r.Case.Entities:
			return Capacity{FrameNs / r.Time.Median, true}
		default:
			share := math.Log(FrameNs/tick(fits)) / math.Log(tick(r)/tick(fits))
			return Capacity{between(float64(fits.Case.Entities), float64(r.Case.Entities), share), false}
		}
	}
	if fits == nil {
		return Capacity{}
	}
	return Capacity{FrameNs / fits.Time.Median, true}
}
