//go:build !linux

package timer

import "time"

func sharedCore() int { return -1 }

func queueDelay(int) time.Duration { return 0 }
