package frames

import "time"

// Now reads a monotonic clock that resolves microseconds on every system. It is
// not safe for concurrent use.
func Now() time.Duration { return now() }
