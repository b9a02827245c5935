// Package culling tests boxes of spheres against the view of the scenario scene. The
// pointer tree and the flat forms share it, so that both skip work by the same test.
package culling

import (
	"math/bits"

	"example.com/dodbench/scenarios"
)

// A Box lies around the centers of some spheres, and has the largest of their radii.
//
// It gives exactly the answers of testing every sphere, with no margin. Building
// it takes only min and max, which do not round. And rounding never reverses an
// order, so the rounded SceneDistance, like the true one, only grows as a point
// moves along the normal on any axis. Its values at two opposite corners
// therefore enclose the values that it gives for every center in the box.
type Box struct {
	corner [2]scenarios.Vec3 // low and high
	Radius float32           // no method changes it
}

// NewBox returns a box for spheres up to a radius. It has yet to be put around their centers.
func NewBox(radius float32) Box { return Box{Radius: radius} }

// Reset shrinks the box to one center.
func (b *Box) Reset(center scenarios.Vec3) { b.corner[0], b.corner[1] = center, center }

// Include grows the box around the centers of another.
func (b *Box) Include(other *Box) {
	lo, hi := &b.corner[0], &b.corner[1]
	lo.X, hi.X = min(lo.X, other.corner[0].X), max(hi.X, other.corner[1].X)
	lo.Y, hi.Y = min(lo.Y, other.corner[0].Y), max(hi.Y, other.corner[1].Y)
	lo.Z, hi.Z = min(lo.Z, other.corner[0].Z), max(hi.Z, other.corner[1].Z)
}

// Fit shrinks the box to the centers in three columns, of which there is at least one.
func (b *Box) Fit(x, y, z []float32) {
	y, z = y[:len(x)], z[:len(x)]
	lo := scenarios.Vec3{X: x[0], Y: y[0], Z: z[0]}
	hi := lo
	for i := range x {
		lo.X, hi.X = min(lo.X, x[i]), max(hi.X, x[i])
		lo.Y, hi.Y = min(lo.Y, y[i]), max(hi.Y, y[i])
		lo.Z, hi.Z = min(lo.Z, z[i]), max(hi.Z, z[i])
	}
	b.corner[0], b.corner[1] = lo, hi
}

// A PlaneSet has a bit for each plane of the frustum.
type PlaneSet uint

// AllPlanes is where a walk starts.
const AllPlanes PlaneSet = 1<<len(scenarios.SceneFrustum{}) - 1

func (s PlaneSet) first() int { return bits.TrailingZeros(uint(s)) }

// A View is one tick's frustum.
type View struct {
	frustum scenarios.SceneFrustum
	front   [len(scenarios.SceneFrustum{})][3]uint8 // by plane and axis: the corner that the normal points to
}

// Set turns the view to a frustum.
func (v *View) Set(frustum *scenarios.SceneFrustum) {
	v.frustum = *frustum
	for i := range frustum {
		for axis := range 3 {
			v.front[i][axis] = 0
			if frustum[i][axis] > 0 {
				v.front[i][axis] = 1
			}
		}
	}
}

// Cutting returns those of planes that may hide some sphere in b, or that one of
// them hides all.
func (v *View) Cutting(b *Box, planes PlaneSet) (cut PlaneSet, outside bool) {
	for ; planes != 0; planes &= planes - 1 {
		i := planes.first()
		plane, x, y, z := &v.frustum[i], v.front[i][0]&1, v.front[i][1]&1, v.front[i][2]&1
		if scenarios.SceneDistance(plane, b.corner[x].X, b.corner[y].Y, b.corner[z].Z) < -b.Radius {
			return 0, true
		}
		if scenarios.SceneDistance(plane, b.corner[x^1].X, b.corner[y^1].Y, b.corner[z^1].Z) < 0 {
			cut |= 1 << i
		}
	}
	return cut, false
}

// Sees tests one sphere against some of the planes.
func (v *View) Sees(center scenarios.Vec3, radius float32, planes PlaneSet) bool {
	for ; planes != 0; planes &= planes - 1 {
		if scenarios.SceneDistance(&v.frustum[planes.first()], center.X, center.Y, center.Z) < -radius {
			return false
		}
	}
	return true
}
