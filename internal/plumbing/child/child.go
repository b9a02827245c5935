// Package child starts processes that cannot outlive this one, however it ends.
// A benchmark that was left running would spoil every later timing on the machine.
package child

import (
	"context"
	"fmt"
	"os/exec"
	"sync"
	"time"
)

var startGuard = sync.OnceValues(newGuard)

// Command is [exec.CommandContext] for a process that is killed, with all that it
// has started, when this one ends. Ctrl-C does not reach it; the end of ctx does.
func Command(ctx context.Context, name string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, name, args...)
	cmd.WaitDelay = time.Second // a process that it left running may hold its output open
	if g, err := startGuard(); err != nil {
		cmd.Err = fmt.Errorf("preparing to run %s: %w", name, err)
	} else {
		g.watch(cmd)
	}
	return cmd
}
