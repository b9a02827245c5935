package codec

import (
	"encoding/hex"
	"fmt"
	"testing"
)

func BenchmarkEncode(b *testing.B) {
	for _, size := range []int{64, 4096} {
		b.Run(fmt.Sprint("size=", size), func(b *testing.B) {
			plain, coded := make([]byte, size), make([]byte, hex.EncodedLen(size))
			for b.Loop() {
				hex.Encode(coded, plain)
			}
		})
	}
}
