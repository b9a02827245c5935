package scenarios

// dice is a short stream of random numbers that depends only on a seed, a tick
// and an id, so that no form's result depends on the order it visits entities.
// It is the SplitMix64 generator, whose output no Go release can change.
type dice uint64

// newDice starts the stream of one entity at one tick. Input that belongs to no
// tick uses negative ticks, one for each purpose.
func newDice(seed uint64, tick, id int) dice {
	return dice(mix(mix(seed+golden*uint64(tick)) + golden*uint64(id)))
}

const golden = 0x9e3779b97f4a7c15

func mix(x uint64) uint64 {
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}

func (d *dice) bits() uint32 {
	*d += golden
	return uint32(mix(uint64(*d)) >> 32)
}

// below returns a whole number in [0, n).
func (d *dice) below(n int) int { return int(uint64(d.bits()) * uint64(n) >> 32) }

// between returns a number in [lo, hi].
func (d *dice) between(lo, hi float32) float32 {
	unit := float32(float32(d.bits()>>8) / (1 << 24))
	return lo + float32(unit*(hi-lo))
}

// point returns a point in the cube that reaches extent along each axis.
func (d *dice) point(extent float32) Vec3 {
	return Vec3{d.between(-extent, extent), d.between(-extent, extent), d.between(-extent, extent)}
}

// Shuffled returns the numbers 0 to n-1 in an order that depends only on seed.
func Shuffled(seed uint64, n int) []uint32 {
	d := newDice(seed, -1, n)
	order := make([]uint32, n)
	for i := range order {
		j := d.below(i + 1)
		order[i] = order[j]
		order[j] = uint32(i)
	}
	return order
}
