package cachesim

import (
	"github.com/tetratelabs/wazero/experimental"
	"golang.org/x/sys/unix"
)

// mappedMemory reserves the guest's whole address space, so that growing
// copies nothing and freeing gives the pages back at once.
type mappedMemory struct {
	reserved []byte
	size     uint64
}

func newMemory(_, limit uint64) experimental.LinearMemory {
	reserved, err := unix.Mmap(-1, 0, int(limit), unix.PROT_NONE, unix.MAP_PRIVATE|unix.MAP_ANON)
	if err != nil {
		return new(sliceMemory)
	}
	_ = unix.Madvise(reserved, unix.MADV_HUGEPAGE) // only a hint, to save page faults
	return &mappedMemory{reserved: reserved}
}

func (m *mappedMemory) Reallocate(size uint64) []byte {
	if size > m.size {
		if unix.Mprotect(m.reserved[m.size:size], unix.PROT_READ|unix.PROT_WRITE) != nil {
			return nil
		}
		m.size = size
	}
	return m.reserved[:size:size]
}

func (m *mappedMemory) Free() {
	if m.reserved != nil {
		_ = unix.Munmap(m.reserved) // fails only for a range that is not mapped
		m.reserved = nil
	}
}
