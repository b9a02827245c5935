//go:build native

package broken

import (
	"syscall"
	"testing"
)

func BenchmarkMmap(b *testing.B) { _ = syscall.Mmap }
