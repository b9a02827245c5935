//go:build (amd64 || arm64) && !purego

package probe

//go:noescape
func passVector(words *uint64, blocks, read, updated, columnStep, blockStep int)
