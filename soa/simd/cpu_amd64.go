//go:build !purego

package simd

import (
	"os"
	"strings"
)

const instructionSet = "avx2"

var useVectors = hasAVX2() && !switchedOff() && allowedBy(os.Getenv("GODEBUG"), "avx2")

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
