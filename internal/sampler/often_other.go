//go:build !linux

package sampler

func sampleOften() (stop func()) { return func() {} }
