// Package peers is the kernels of rockets, particles and scene in C, which the
// vector kernels are measured against. docs/peers.md has the method and the result.
//
// It is empty without the build tag peers and a C compiler. Each function takes the
// columns of its twin in package simd, which must be equally long, and is one call into C.
package peers
