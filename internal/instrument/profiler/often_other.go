//go:build !linux

package profiler

func sampleOften() (stop func()) { return func() {} }
