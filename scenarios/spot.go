package scenarios

// A Spot is a point on the ground.
type Spot struct{ X, Y float32 }

// Distance2 returns the square of the distance from s to t. Like the methods of
// [Vec3], it rounds every product.
func (s Spot) Distance2(t Spot) float32 {
	dx, dy := s.X-t.X, s.Y-t.Y
	return float32(dx*dx) + float32(dy*dy)
}
