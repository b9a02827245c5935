//go:build !linux

package frames

// threadUseNow knows of no preemption, so all the time that passes counts.
func threadUseNow() threadUse { return threadUse{} }
