//go:build !purego

package probe

import "golang.org/x/sys/cpu"

var useAVX2 = cpu.X86.HasAVX2

//go:noescape
func passAVX2(words *uint64, blocks, read, updated, columnStep, blockStep int)
