//go:build !amd64 || purego

package probe

const useAVX2 = false

func passAVX2(*uint64, int, int, int, int, int) { panic("probe: built without AVX2") }
