//go:build !purego

package simd

const instructionSet = "neon"

var useVectors = !switchedOff() // Go requires NEON of every arm64 processor
