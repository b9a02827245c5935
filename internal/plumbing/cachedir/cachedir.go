// Package cachedir keeps what is worth reusing in dodbench's part of the user's
// cache folder. Anything there can be lost or damaged at any time.
package cachedir

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"

	"example.com/dodbench/internal/plumbing/retry"
)

const keptFor = 30 * 24 * time.Hour

// A Kind is the entries of one user of the cache.
type Kind struct {
	Name string
	Most int // entries that are kept; every edit of a package may make a new one
}

// Entry returns the folder for what key identifies, and removes the entries that
// have long been unused.
func (k Kind) Entry(key []byte) (string, error) {
	user, err := os.UserCacheDir()
	if err != nil {
		return "", err
	}
	dir := filepath.Join(user, "dodbench", k.Name, fmt.Sprintf("%.12x", sha256.Sum256(key)))
	if info, err := os.Lstat(dir); err == nil && !info.IsDir() {
		_ = os.Remove(dir) // MkdirAll reports what is still in the way
	}
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return "", err
	}
	now := time.Now()
	err = os.Chtimes(dir, now, now)
	k.prune(filepath.Dir(dir), now)
	return dir, err
}

func (k Kind) prune(root string, now time.Time) {
	entries, _ := os.ReadDir(root)
	var newestFirst []os.FileInfo
	for _, e := range entries {
		if info, err := e.Info(); err == nil {
			newestFirst = append(newestFirst, info)
		}
	}
	slices.SortFunc(newestFirst, func(a, b os.FileInfo) int { return b.ModTime().Compare(a.ModTime()) })
	for i, entry := range newestFirst {
		if i >= k.Most || now.Sub(entry.ModTime()) > keptFor {
			_ = retry.RemoveAll(filepath.Join(root, entry.Name())) // tidying is not worth an error
		}
	}
}

// dataFile begins with a checksum of the rest.
const dataFile = "data"

// Store keeps data under a key, if it can. A cache is never worth an error.
func (k Kind) Store(key, data []byte) {
	if dir, err := k.Entry(key); err == nil {
		sum := sha256.Sum256(data)
		_ = os.WriteFile(filepath.Join(dir, dataFile), append(sum[:], data...), 0o600)
	}
}

// Load returns what was stored under a key, or nil if that is gone, damaged or half written.
func (k Kind) Load(key []byte) []byte {
	dir, err := k.Entry(key)
	if err != nil {
		return nil
	}
	stored, _ := os.ReadFile(filepath.Join(dir, dataFile))
	data := stored[min(sha256.Size, len(stored)):]
	if sum := sha256.Sum256(data); !bytes.HasPrefix(stored, sum[:]) {
		return nil
	}
	return data
}
