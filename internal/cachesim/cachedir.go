package cachesim

import (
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
	keptModules  = 16
	modulePrefix = "module-"
)

// moduleCacheDir returns a folder under root for the compiled form of wasm, or
// "" if there can be none. A cache is never worth an error.
func moduleCacheDir(root string, wasm []byte) string {
	if root == "" {
		user, err := os.UserCacheDir()
		if err != nil {
			return ""
		}
		root = filepath.Join(user, "dodbench", "cachesim")
	}
	sum := sha256.Sum256(wasm)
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
