package culling

import (
	"math"
	"math/rand/v2"
	"testing"

	"example.com/dodbench/scenarios"
)

// The spheres lie within a few roundings of a plane, far from the origin, where a
// bound that is right only in real numbers gives wrong answers.
func TestBoxesAgreeWithEverySphere(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	random := func(extent float32) scenarios.Vec3 {
		return scenarios.Vec3{X: 2*rng.Float32() - 1, Y: 2*rng.Float32() - 1, Z: 2*rng.Float32() - 1}.Scale(extent)
	}
	var rejected, accepted, cut int
	for range 100_000 {
		extent := float32(math.Pow(10, 6*rng.Float64()))
		rounding, normal, spot := extent/(1<<23), random(1), random(extent)
		frustum := scenarios.SceneFrustum{{normal.X, normal.Y, normal.Z, random(4*rounding).X - normal.Dot(spot)}}
		var view View
		view.Set(&frustum)

		const spheres = 4
		var all Box
		seen := 0
		for i := range spheres {
			center, radius := spot.Add(random(2*rounding)), rounding*rng.Float32()
			var one Box
			if one.Reset(center); i == 0 {
				all = one
			}
			all.Include(&one)
			all.Radius = max(all.Radius, radius)
			if frustum.Sees(center.X, center.Y, center.Z, radius) {
				seen++
			}
		}
		switch planes, outside := view.Cutting(&all, AllPlanes); {
		case outside && seen == 0:
			rejected++
		case !outside && planes == 0 && seen == spheres:
			accepted++
		case planes != 0:
			cut++
		default:
			t.Fatalf("%+v against %v: outside is %v, but %d of %d spheres are seen", all, frustum[0], outside, seen, spheres)
		}
	}
	if min(rejected, accepted, cut) < 5000 {
		t.Errorf("%d boxes rejected, %d accepted and %d cut: the test misses the edge", rejected, accepted, cut)
	}
}
