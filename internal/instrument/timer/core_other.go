//go:build !linux

package timer

func sharedCore() int { return -1 }
