package counters

// The least share of a thread's time for which an event must have had a counter.
const (
	// leastUniformShare holds where all cores are alike.
	leastUniformShare = 0.25
	// leastHybridShare holds where they are not. Nothing tells on which kind the rest
	// was spent, and one kind may lack the event, so next to nothing may be scaled.
	leastHybridShare = 0.95
)

// negligible is the share of all threads' time that may fall short of that.
// The runtime's own threads often run too briefly to get a turn.
const negligible = 0.02

// A reading is one counter of one thread and its children.
type reading struct {
	count   uint64
	enabled uint64 // ns for which the threads ran, on any core
	running uint64 // ns of those for which the event had this counter
}

// estimate adds up an event's readings, which are by thread and then by PMU. It
// reports false if too much of the time went unseen.
func estimate(threads [][]reading, leastShare float64) (total float64, ok bool) {
	var all, unseen float64 // ns
	for _, pmus := range threads {
		var count, share, ran float64
		for _, r := range pmus {
			if r.enabled > 0 {
				count += float64(r.count)
				share += float64(r.running) / float64(r.enabled)
				ran = max(ran, float64(r.enabled))
			}
		}
		all += ran
		if share < leastShare {
			total += count
			unseen += ran
		} else {
			// Counters are switched one after another, so their shares can add up to a little over 1.
			total += count / min(share, 1)
		}
	}
	return total, all > 0 && unseen <= negligible*all
}
