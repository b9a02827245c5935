package cachesim

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"
)

// Every edit to a package makes a new compiled module of tens of megabytes, so
// only the most recently used are kept.
const (
	keptModules  = 32 // a package takes two: its binary, and that compiled
	modulePrefix = "module-"
)

// moduleCacheDir returns a folder under root for what key identifies, or
// "" if there can be none. A cache is never worth an error.
func moduleCacheDir(root string, key []byte) string {
	if root == "" {
		user, err := os.UserCacheDir()
		if err != nil {
			return ""
		}
		root = filepath.Join(user, "dodbench", "cachesim")
	}
	sum := sha256.Sum256(key)
	dir := filepath.Join(root, fmt.Sprintf("%s%x", modulePrefix, sum[:12]))
	if os.MkdirAll(dir, 0o700) != nil {
		return ""
	}
	now := time.Now()
	_ = os.Chtimes(dir, now, now)
	pruneModules(root)
	return dir
}

func pruneModules(root string) {
	entries, _ := os.ReadDir(root)
	var modules []os.FileInfo
	for _, e := range entries {
		ours, _ := filepath.Match(modulePrefix+"*", e.Name())
		if info, err := e.Info(); ours && err == nil {
			modules = append(modules, info)
		}
	}
	slices.SortFunc(modules, func(a, b os.FileInfo) int { return b.ModTime().Compare(a.ModTime()) })
	for _, old := range modules[min(keptModules, len(modules)):] {
		_ = os.RemoveAll(filepath.Join(root, old.Name()))
	}
}

// A keptBinary is the latest test binary of a package. Its file begins with a
// checksum, so one that is damaged or half written is not used.
type keptBinary struct{ dir string }

const keptName = "binary"

// load returns nil if there is none.
func (k keptBinary) load() []byte {
	if k.dir == "" {
		return nil
	}
	data, _ := os.ReadFile(filepath.Join(k.dir, keptName))
	binary := data[min(sha256.Size, len(data)):]
	if sum := sha256.Sum256(binary); !bytes.HasPrefix(data, sum[:]) {
		return nil
	}
	return binary
}

func (k keptBinary) store(binary []byte) {
	if sum := sha256.Sum256(binary); k.dir != "" {
		_ = os.WriteFile(filepath.Join(k.dir, keptName), append(sum[:], binary...), 0o600)
	}
}
