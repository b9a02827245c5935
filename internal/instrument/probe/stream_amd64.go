//go:build !purego

package probe

import (
	"strings"

	"example.com/dodbench/soa/simd"
)

// The assembly reads useAVX512.
var useAVX512 = strings.HasSuffix(simd.Path(), "+avx512")
