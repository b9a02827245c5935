package scenarios

// A Vec2 is a point or a direction in a plane. Like Vec3, it rounds every product.
type Vec2 struct{ X, Y float32 }

// Sub returns v - w.
func (v Vec2) Sub(w Vec2) Vec2 { return Vec2{v.X - w.X, v.Y - w.Y} }

// LenSq returns the square of v's length.
func (v Vec2) LenSq() float32 { return float32(v.X*v.X) + float32(v.Y*v.Y) }

// inSquare returns a point whose coordinates are both in [lo, hi].
func (d *dice) inSquare(lo, hi float32) Vec2 { return Vec2{d.between(lo, hi), d.between(lo, hi)} }
