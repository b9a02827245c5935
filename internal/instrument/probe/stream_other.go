//go:build (!amd64 && !arm64) || purego

package probe

var passBlocks, passWoven, passLines = noVectors, noVectors, noVectors

func noVectors(*uint64, int, int, int, int, int) { panic("probe: built without vector instructions") }
