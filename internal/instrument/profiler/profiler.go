// Package profiler writes pprof profiles of a loop that runs in this process.
package profiler

import (
	"io"
	"reflect"
	"runtime"
	"runtime/pprof"
)

// Region names the function below which a profile's samples belong to the loop.
func Region() string { return runtime.FuncForPC(reflect.ValueOf(region).Pointer()).Name() }

//go:noinline
func region(loop func()) { loop() }

// CPU samples loop about every millisecond, as far as the system allows, and four
// times as often on Linux. Only the thread that runs it is sampled evenly, so
// leave out the samples that are not below [Region].
func CPU(w io.Writer, loop func()) error {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	runtime.SetCPUProfileRate(1000) // package pprof complains of this on standard error, and obeys
	if err := pprof.StartCPUProfile(w); err != nil {
		return err
	}
	defer pprof.StopCPUProfile()
	defer sampleOften()()
	region(loop)
	return nil
}

// Allocations records every allocation of loop. The profile also has some of
// those made earlier, which are not below [Region].
func Allocations(w io.Writer, loop func()) error {
	defer func(rate int) { runtime.MemProfileRate = rate }(runtime.MemProfileRate)
	runtime.GC() // a collection under way could make the loop allocate on its behalf
	runtime.MemProfileRate = 1
	region(loop)
	runtime.GC() // publishes the samples
	return pprof.Lookup("allocs").WriteTo(w, 0)
}
