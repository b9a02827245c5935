//go:build (amd64 || arm64) && !purego

package probe

// The three patterns of a [Stream].

//go:noescape
func passBlocks(words *uint64, blocks, read, updated, columnStep, blockStep int)

//go:noescape
func passWoven(words *uint64, blocks, read, updated, columnStep, blockStep int)

//go:noescape
func passLines(words *uint64, blocks, read, updated, columnStep, blockStep int)
