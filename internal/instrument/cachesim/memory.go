package cachesim

// The guest has 4 GiB less one page: wazero keeps the length in 32 bits.
const (
	pageSize = 64 << 10
	maxPages = 1<<16 - 1
)

// sliceMemory is guest memory on the Go heap. It doubles, because the guest
// grows in many small steps.
type sliceMemory struct{ data []byte }

func (m *sliceMemory) Reallocate(size uint64) []byte {
	if size > uint64(cap(m.data)) {
		m.data = append(make([]byte, 0, min(2*size, maxPages*pageSize)), m.data...)
	}
	m.data = m.data[:size]
	return m.data
}

func (m *sliceMemory) Free() { m.data = nil }
