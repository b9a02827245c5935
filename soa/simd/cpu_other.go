//go:build !amd64 || purego

package simd

const (
	instructionSet = ""
	useVectors     = false
)
