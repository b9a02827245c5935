// Package retry waits out the moments in which Windows will not rename or remove a
// file: a virus scanner or a reader has it open, or it is a program that has just ended.
package retry

import (
	"errors"
	"os"
	"runtime"
	"syscall"
	"time"
)

// Windows' errors for a file in use. A folder is not empty while a removal in it is pending.
const (
	accessDenied     = syscall.Errno(5)
	sharingViolation = syscall.Errno(32)
	folderNotEmpty   = syscall.Errno(145)
)

// WhileInUse calls change until its file is not in use, for about two seconds. On other systems it calls it once.
func WhileInUse(change func() error) error {
	err := change()
	for pause := time.Millisecond; runtime.GOOS == "windows" && inUse(err) && pause < 2*time.Second; pause *= 2 {
		time.Sleep(pause)
		err = change()
	}
	return err
}

func inUse(err error) bool {
	return errors.Is(err, accessDenied) || errors.Is(err, sharingViolation) || errors.Is(err, folderNotEmpty)
}

// Rename is [os.Rename], with that patience.
func Rename(from, to string) error { return WhileInUse(func() error { return os.Rename(from, to) }) }

// RemoveAll is [os.RemoveAll], with that patience.
func RemoveAll(path string) error { return WhileInUse(func() error { return os.RemoveAll(path) }) }
