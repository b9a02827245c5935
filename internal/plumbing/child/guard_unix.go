//go:build unix

package child

import (
	"io"
	"os/exec"
	"syscall"
)

// A guard is a shell that leads the process group of all children. It waits for the
// end of a pipe that only this process writes to, and then kills the group. Linux's
// parent-death signal would miss the children's children, and macOS has none.
type guard struct {
	group    int
	lifeline io.Closer // is never closed, and must not be collected
}

func newGuard() (guard, error) {
	shell := exec.Command("/bin/sh", "-c", "trap '' HUP INT TERM; read -r never; kill -s KILL 0")
	shell.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	lifeline, err := shell.StdinPipe()
	if err == nil {
		err = shell.Start()
	}
	if err != nil {
		return guard{}, err
	}
	return guard{shell.Process.Pid, lifeline}, nil
}

func (g guard) watch(cmd *exec.Cmd) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Pgid: g.group}
}
