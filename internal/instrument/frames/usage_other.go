//go:build !linux

package frames

// usageNow knows of no preemption, so all the time that passes counts.
func usageNow() usage { return usage{} }
