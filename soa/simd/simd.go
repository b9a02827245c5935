// Package simd holds the vector kernels of the soa-simd and soa-par forms.
//
// Go does not vectorize loops, so each kernel is written twice: in plain Go,
// which defines it, and in assembly, which must equal it bit for bit at every
// length and alignment. The assembly does whole vectors and the Go does the rest.
// No kernel uses fused multiply-add, which rounds differently.
//
// AVX2 is used wherever the processor has it. GODEBUG=cpu.avx2=off switches it
// off for one run, and the build tag purego leaves the assembly out.
package simd

//go:generate go run ./internal/gen -out kernels_amd64.s -stubs kernels_amd64.go

// Path names the instructions that the kernels use here: "avx2", or "go" for
// the plain fallback.
func Path() string {
	if useAVX2 {
		return "avx2"
	}
	return "go"
}
