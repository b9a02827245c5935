//go:build !linux

package cachesim

import "github.com/tetratelabs/wazero/experimental"

func newMemory(_, _ uint64) experimental.LinearMemory { return new(sliceMemory) }
