//go:build !purego

package simd

import (
	"os"
	"runtime"
	"strings"
)

var instructionSet = map[bool]string{false: "avx2", true: "avx2+avx512"}[useAVX512]

var useVectors = hasAVX2() && !switchedOff() && allowedBy(os.Getenv("GODEBUG"), "avx2")

// The assembly reads useAVX512. GODEBUG=cpu.avx512f=off clears it. macOS is left
// out, because some versions lose the mask registers when a signal arrives.
var useAVX512 = useVectors && runtime.GOOS != "darwin" && hasAVX512() && allowedBy(os.Getenv("GODEBUG"), "avx512f")

// The processor is asked here, and not through golang.org/x/sys/cpu, so that the
// benchmarks build with no module to download.

func cpuid(leaf uint32) (eax, ebx, ecx uint32)

// savedRegisters returns XCR0: the registers that the system keeps for each thread.
func savedRegisters() uint32

func hasAVX2() bool {
	const (
		xsaveAndAVX = 1<<27 | 1<<28 // leaf 1
		avx2        = 1 << 5        // leaf 7
		xmmAndYMM   = 1<<1 | 1<<2
	)
	leaves, _, _ := cpuid(0)
	_, _, basic := cpuid(1)
	_, extended, _ := cpuid(7)
	return leaves >= 7 && basic&xsaveAndAVX == xsaveAndAVX && extended&avx2 != 0 && savedRegisters()&xmmAndYMM == xmmAndYMM
}

// hasAVX512 may be called only if hasAVX2. Asking for VBMI2 leaves out the first
// processors with AVX-512, which lower their clock for it.
func hasAVX512() bool {
	const (
		foundation  = 1 << 16 // leaf 7
		vbmi2       = 1 << 6
		masksAndZMM = 1<<5 | 1<<6 | 1<<7
	)
	_, extended, more := cpuid(7)
	return extended&foundation != 0 && more&vbmi2 != 0 && savedRegisters()&masksAndZMM == masksAndZMM
}

// allowedBy reads GODEBUG as the runtime does: the last word on a feature counts.
func allowedBy(godebug, feature string) bool {
	allowed := true
	for setting := range strings.SplitSeq(godebug, ",") {
		switch setting {
		case "cpu.all=on", "cpu." + feature + "=on":
			allowed = true
		case "cpu.all=off", "cpu." + feature + "=off":
			allowed = false
		}
	}
	return allowed
}
