package frames

import (
	"math"
	"time"
)

// Now reads a monotonic clock that resolves microseconds on every system.
func Now() time.Duration { return now() }

// step returns the least by which a clock is seen to advance: 100 ns on most of
// Windows, and 42 ns on Apple silicon.
func step(clock func() time.Duration) time.Duration {
	least := time.Duration(math.MaxInt64)
	for last, seen := clock(), 0; seen < 8; {
		if next := clock(); next > last {
			least, last, seen = min(least, next-last), next, seen+1
		}
	}
	return least
}
