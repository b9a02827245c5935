package scenarios

import "math"

// A Vec2 is a point or a direction in a plane. Like Vec3, it rounds every product.
type Vec2 struct{ X, Y float32 }

// Sub returns v - w.
func (v Vec2) Sub(w Vec2) Vec2 { return Vec2{v.X - w.X, v.Y - w.Y} }

// LenSq returns the square of v's length.
func (v Vec2) LenSq() float32 { return float32(v.X*v.X) + float32(v.Y*v.Y) }

// distance2 returns the square of the distance from v to w.
func (v Vec2) distance2(w Vec2) float32 {
	dx, dy := v.X-w.X, v.Y-w.Y
	return float32(dx*dx) + float32(dy*dy)
}

func (v Vec2) add(w Vec2) Vec2 { return Vec2{v.X + w.X, v.Y + w.Y} }

func (v Vec2) scale(s float32) Vec2 { return Vec2{float32(v.X * s), float32(v.Y * s)} }

// unit returns v's direction, or the x axis if it has none to speak of.
func (v Vec2) unit() Vec2 {
	if square := v.LenSq(); square > 1e-12 {
		return v.scale(1 / float32(math.Sqrt(float64(square))))
	}
	return Vec2{X: 1}
}

// inSquare returns a point whose coordinates are both in [lo, hi].
func (d *dice) inSquare(lo, hi float32) Vec2 { return Vec2{d.between(lo, hi), d.between(lo, hi)} }
