package testbin

import (
	"os"

	"golang.org/x/sys/windows"
)

var (
	ntdll   = windows.NewLazySystemDLL("ntdll.dll")
	suspend = ntdll.NewProc("NtSuspendProcess")
	resume  = ntdll.NewProc("NtResumeProcess")
)

func freeze(p *os.Process) { callOn(p, suspend) }
func thaw(p *os.Process)   { callOn(p, resume) }

// callOn may fail: the process then merely waits for its answer, with its other threads running.
func callOn(p *os.Process, proc *windows.LazyProc) {
	process, err := windows.OpenProcess(windows.PROCESS_SUSPEND_RESUME, false, uint32(p.Pid))
	if err == nil {
		_, _, _ = proc.Call(uintptr(process))
		_ = windows.CloseHandle(process)
	}
}
