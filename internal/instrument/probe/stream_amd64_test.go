//go:build !purego

package probe

import "testing"

// The other tests run the widest assembly that the processor has.
func TestPassWithoutAVX512UpdatesWhatItClaims(t *testing.T) {
	defer func(was bool) { useAVX512 = was }(useAVX512)
	useAVX512 = false
	TestPassUpdatesWhatItClaims(t)
}
