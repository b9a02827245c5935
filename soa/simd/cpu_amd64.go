//go:build !purego

package simd

import "golang.org/x/sys/cpu"

const instructionSet = "avx2"

var useVectors = cpu.X86.HasAVX2 && !switchedOff()
