package model

// Counts are totals since the last Reset.
type Counts struct {
	L1, L2, LL, TLB uint64 // misses, cold ones included
	// The cold misses are those that filled an empty way. They show that the
	// cache started empty, and not that it is too small.
	ColdL2, ColdLL, ColdTLB uint64
	Scattered               uint64 // the L1 misses that follow no stride or stream
	// WastedBytes sums, over the L1 misses, the bytes of the line that no counted
	// access touched before it left L1. Lines longer than 64 bytes are tracked
	// in 64 equal parts.
	WastedBytes uint64
	Mispredicts uint64
	// Of the L1 misses. A Machine leaves these to whoever has a Classifier.
	FirstTouch, Conflict uint64
}

// Add adds other to c.
func (c *Counts) Add(other Counts) {
	c.L1 += other.L1
	c.L2 += other.L2
	c.LL += other.LL
	c.TLB += other.TLB
	c.ColdL2 += other.ColdL2
	c.ColdLL += other.ColdLL
	c.ColdTLB += other.ColdTLB
	c.Scattered += other.Scattered
	c.WastedBytes += other.WastedBytes
	c.Mispredicts += other.Mispredicts
	c.FirstTouch += other.FirstTouch
	c.Conflict += other.Conflict
}
