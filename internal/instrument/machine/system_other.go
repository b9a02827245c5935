//go:build !linux && !darwin && !windows

package machine

import "github.com/klauspost/cpuid/v2"

func memory() (total, free uint64) { return 0, 0 }
func systemProcessor() processor   { return processor{virtual: cpuid.CPU.VM()} }
