//go:build (!amd64 && !arm64) || purego

package probe

func passVector(*uint64, int, int, int, int, int) { panic("probe: built without vector instructions") }
