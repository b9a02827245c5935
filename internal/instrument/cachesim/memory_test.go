package cachesim

import (
	"testing"

	"github.com/tetratelabs/wazero/experimental"
)

func TestMemoryKeepsItsContentsAsItGrows(t *testing.T) {
	for _, m := range []experimental.LinearMemory{new(sliceMemory), newMemory(0, maxPages*pageSize)} {
		m.Reallocate(pageSize)[7] = 1
		for _, size := range []int{2 * pageSize, 9 * pageSize} {
			if data := m.Reallocate(uint64(size)); len(data) != size || data[7] != 1 || data[size-1] != 0 {
				t.Errorf("%T: wrong after growing to %d bytes", m, size)
			}
		}
		m.Free()
	}
}
