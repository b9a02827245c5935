package scenarios

import "math"

// A SceneTransform is the top three rows of a 4 by 4 matrix: a rotation, and in
// the last column an origin. It is an alias so that package simd can spell it.
type SceneTransform = [3][4]float32

var sceneIdentity = SceneTransform{{0: 1}, {1: 1}, {2: 1}}

// SceneCompose sets world to parent times local. World must be neither of them.
func SceneCompose(world, parent, local *SceneTransform) {
	// The rotation stays in registers, so that every number is loaded once.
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
	world[0][3], world[1][3], world[2][3] = x+parent[0][3], y+parent[1][3], z+parent[2][3]
}

// SceneOrigin returns where t puts the origin.
func SceneOrigin(t *SceneTransform) Vec3 { return Vec3{t[0][3], t[1][3], t[2][3]} }

// sceneTurn returns a random rotation, by way of a quaternion.
func (d *dice) sceneTurn() SceneTransform {
	v, w := d.point(1), d.between(0.1, 1)
	s := v.Scale(2 / (v.Dot(v) + float32(w*w)))
	x, y, z, ws := s.Scale(v.X), s.Scale(v.Y), s.Scale(v.Z), s.Scale(w)
	return SceneTransform{
		{1 - y.Y - z.Z, x.Y - ws.Z, x.Z + ws.Y},
		{x.Y + ws.Z, 1 - x.X - z.Z, y.Z - ws.X},
		{x.Z - ws.Y, y.Z + ws.X, 1 - x.X - y.Y},
	}
}

// A ScenePlane is a unit normal, which points into the frustum, and an offset.
type ScenePlane = [4]float32

// SceneDistance returns how far a point lies in front of a plane.
func SceneDistance(p *ScenePlane, x, y, z float32) float32 {
	return float32(p[0]*x) + float32(p[1]*y) + float32(p[2]*z) + p[3]
}

// A SceneFrustum is four sides, then the near and the far plane.
type SceneFrustum [6]ScenePlane

// Sees reports whether a sphere is wholly behind none of the planes.
func (f *SceneFrustum) Sees(x, y, z, radius float32) bool {
	for i := range f {
		if SceneDistance(&f[i], x, y, z) < -radius {
			return false
		}
	}
	return true
}

// scenePatrol returns one lap of a camera that looks straight down with a field
// of view of 90 degrees, from the height at which it sees share of a square map.
// It glides and turns as far as it can without looking over the edge.
func scenePatrol(side, share float32) []SceneFrustum {
	const near, below = 0.1, 100
	root := func(x float32) float32 { return float32(math.Sqrt(float64(x))) }
	height := float32(side * root(share) / 2) // also half the side of what it sees
	widestTurn := min(1, 1/root(share)-1)     // as a tangent
	views := make([]SceneFrustum, 256)
	for tick := range views {
		swing := func(lead int) float32 { // from -1 to 1 and back in one lap
			at := (tick + lead) % len(views)
			return float32(4*min(at, len(views)-at)-len(views)) / float32(len(views))
		}
		right := Vec3{X: 1, Z: widestTurn * swing(len(views)/8)}
		right = right.Scale(1 / root(right.Dot(right)))
		room := float32(side/2) - float32(height*(right.X+max(right.Z, -right.Z)))
		eye := Vec3{room * swing(0), height, room * swing(len(views)/4)}

		plane := func(normal Vec3, offset float32) ScenePlane {
			return ScenePlane{normal.X, normal.Y, normal.Z, offset - normal.Dot(eye)}
		}
		down, ahead := Vec3{Y: -1}, Vec3{X: -right.Z, Z: right.X}
		for i, inward := range []Vec3{right, right.Scale(-1), ahead, ahead.Scale(-1)} {
			views[tick][i] = plane(inward.Add(down).Scale(math.Sqrt2/2), 0)
		}
		views[tick][4], views[tick][5] = plane(down, -near), plane(Vec3{Y: 1}, height+below)
	}
	return views
}
