// Package scratch makes temporary folders, and removes those that a killed process left behind.
//
//	$TMPDIR/dodbench-7QJX…/in-use.lock   locked for as long as its owner lives
//	$TMPDIR/dodbench-7QJX…/files/        made once the lock is held
package scratch

import (
	"crypto/rand"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"github.com/gofrs/flock"

	"example.com/dodbench/internal/plumbing/retry"
)

const (
	prefix    = "dodbench-"
	lockName  = "in-use.lock"
	filesName = "files"
)

// A Dir is a temporary folder. Its owner closes it.
type Dir struct {
	Path string // absolute
	lock *flock.Flock
}

var sweepOnce sync.Once

// New makes an empty folder.
func New() (*Dir, error) {
	temp, err := filepath.Abs(os.TempDir())
	if err != nil {
		return nil, err
	}
	sweepOnce.Do(func() { sweep(temp) })
	// Unlike those of os.MkdirTemp, all names have one length. A benchmark's work can depend on that of a path.
	root := filepath.Join(temp, prefix+rand.Text()[:12])
	if err := os.Mkdir(root, 0o700); err != nil {
		return nil, fmt.Errorf("making a temporary folder: %w", err)
	}
	d := &Dir{Path: filepath.Join(root, filesName), lock: flock.New(filepath.Join(root, lockName))}
	_, _ = d.lock.TryLock() // a file system without locks fails a sweep in the same way
	if err := os.Mkdir(d.Path, 0o700); err != nil {
		return nil, errors.Join(err, d.Close())
	}
	return d, nil
}

// Join returns a path in the folder.
func (d *Dir) Join(names ...string) string { return filepath.Join(d.Path, filepath.Join(names...)) }

// Env returns the variables that make a child keep its own temporary files in the folder.
func (d *Dir) Env() []string {
	return []string{"GOTMPDIR=" + d.Path, "TMPDIR=" + d.Path, "TMP=" + d.Path}
}

// Close removes the folder. A nil Dir has nothing to remove.
func (d *Dir) Close() error {
	if d == nil {
		return nil
	}
	// If the files cannot be removed, the lock file stays, so that a later sweep tries again.
	if err := errors.Join(retry.RemoveAll(d.Path), d.lock.Close()); err != nil {
		return err
	}
	return retry.RemoveAll(filepath.Dir(d.Path))
}

// sweep removes the folders whose owners are gone. Tidying is not worth an error.
func sweep(temp string) {
	entries, _ := os.ReadDir(temp)
	for _, entry := range entries {
		if !entry.IsDir() || !strings.HasPrefix(entry.Name(), prefix) {
			continue
		}
		root := filepath.Join(temp, entry.Name())
		// Without O_CREATE, a folder that merely has such a name cannot be locked.
		d := Dir{Path: filepath.Join(root, filesName), lock: flock.New(filepath.Join(root, lockName), flock.SetFlag(os.O_RDWR))}
		if _, err := os.Stat(d.Path); err != nil {
			continue // its owner may be about to take the lock
		}
		if abandoned, _ := d.lock.TryLock(); abandoned {
			_ = d.Close()
		}
	}
}
