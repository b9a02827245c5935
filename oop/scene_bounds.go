package oop

// The bounds of scene, and the tests of a box against the view.

import (
	"math/bits"

	"example.com/dodbench/scenarios"
)

// sceneBounds is a box around the centers of a subtree's spheres, and the largest
// of their radii.
//
// It gives exactly the answers of testing every sphere, with no margin. Building
// it takes only min and max, which do not round. And rounding never reverses an
// order, so the rounded SceneDistance, like the true one, only grows as a point
// moves along the normal on any axis. Its values at two opposite corners
// therefore enclose the values that it gives for every center in the box.
type sceneBounds struct {
	corner [2]scenarios.Vec3 // low and high
	radius float32
}

func (b *sceneBounds) reset(center scenarios.Vec3) { b.corner[0], b.corner[1] = center, center }

func (b *sceneBounds) include(other *sceneBounds) {
	lo, hi := &b.corner[0], &b.corner[1]
	lo.X, hi.X = min(lo.X, other.corner[0].X), max(hi.X, other.corner[1].X)
	lo.Y, hi.Y = min(lo.Y, other.corner[0].Y), max(hi.Y, other.corner[1].Y)
	lo.Z, hi.Z = min(lo.Z, other.corner[0].Z), max(hi.Z, other.corner[1].Z)
}

// A planeSet has a bit for each plane of the frustum.
type planeSet uint

const allPlanes planeSet = 1<<len(scenarios.SceneFrustum{}) - 1

func (s planeSet) first() int { return bits.TrailingZeros(uint(s)) }

// A sceneView is one tick's frustum and what has been found in it.
type sceneView struct {
	frustum scenarios.SceneFrustum
	front   [len(scenarios.SceneFrustum{})][3]uint8 // by plane and axis: the corner that the normal points to
	visible []uint32
}

func (v *sceneView) begin(frustum *scenarios.SceneFrustum) {
	v.frustum, v.visible = *frustum, v.visible[:0]
	for i := range frustum {
		for axis := range 3 {
			v.front[i][axis] = 0
			if frustum[i][axis] > 0 {
				v.front[i][axis] = 1
			}
		}
	}
}

// cutting returns those of planes that may hide some sphere in b, or that one of
// them hides all.
func (v *sceneView) cutting(b *sceneBounds, planes planeSet) (cut planeSet, outside bool) {
	for ; planes != 0; planes &= planes - 1 {
		i := planes.first()
		plane, x, y, z := &v.frustum[i], v.front[i][0]&1, v.front[i][1]&1, v.front[i][2]&1
		if scenarios.SceneDistance(plane, b.corner[x].X, b.corner[y].Y, b.corner[z].Z) < -b.radius {
			return 0, true
		}
		if scenarios.SceneDistance(plane, b.corner[x^1].X, b.corner[y^1].Y, b.corner[z^1].Z) < 0 {
			cut |= 1 << i
		}
	}
	return cut, false
}

// sees tests one sphere against some of the planes.
func (v *sceneView) sees(center scenarios.Vec3, radius float32, planes planeSet) bool {
	for ; planes != 0; planes &= planes - 1 {
		if scenarios.SceneDistance(&v.frustum[planes.first()], center.X, center.Y, center.Z) < -radius {
			return false
		}
	}
	return true
}
