// Package simd holds the vector kernels of the forms with vectors.
//
// Go does not vectorize loops, so each kernel is written twice: in plain Go,
// which defines it, and in assembly, which must equal it bit for bit at every
// length and alignment. The assembly does whole vectors and the Go does the rest.
// No kernel uses fused multiply-add, which rounds differently.
//
// The assembly is AVX2 on amd64 and NEON on arm64. DODBENCH_SIMD=off in the
// environment switches it off for one run, and the build tag purego leaves it out.
// The kernels of [Flight], [Sparks], [Hierarchy] and [Spheres] also use AVX-512 where there is any.
package simd

//go:generate go run ./internal/gen -out kernels_amd64.s -stubs kernels_amd64.go
//go:generate go run ./internal/neon

import "os"

// Path names the instructions that the kernels use here: "avx2", "avx2+avx512",
// "neon", or "go" for the plain fallback.
func Path() string {
	if useVectors {
		return instructionSet
	}
	return "go"
}

func switchedOff() bool { return os.Getenv("DODBENCH_SIMD") == "off" }
