//go:build unix

package testbin

import (
	"os"
	"syscall"
)

// A process that cannot be signaled has ended, as Wait will tell.

func freeze(p *os.Process) { _ = p.Signal(syscall.SIGSTOP) }
func thaw(p *os.Process)   { _ = p.Signal(syscall.SIGCONT) }
