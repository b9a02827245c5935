package measure

import (
	"crypto/sha256"
	"fmt"
	"hash"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"
)

// A watch tells which files of a folder a program has read, by their times of access. That
// sees what no hook in Go would: a package's initialization, C code, and other processes.
type watch struct {
	root    string
	entries []string // files, folders and links, in lexical order
}

// longAgo is before any change, since Linux records an access only if the last one was.
var longAgo = time.Date(2000, time.January, 1, 0, 0, 0, 0, time.UTC)

// newWatch returns nil if the file system does not record accesses, or if there is no folder.
func newWatch(root string) *watch {
	w := &watch{root: root}
	var probe string
	err := filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		if w.entries = append(w.entries, path); err == nil && entry.Name() == "go.mod" {
			probe = path
		}
		return err
	})
	if err != nil || !forget(probe) {
		return nil
	}
	if _, err := os.ReadFile(probe); err != nil || !wasRead(probe) {
		return nil
	}
	return w
}

func forget(path string) bool { return os.Chtimes(path, longAgo, time.Time{}) == nil }

// wasRead is true in case of doubt.
func wasRead(path string) bool {
	accessed, err := accessTime(path)
	return err != nil || !accessed.Equal(longAgo)
}

// inputs runs a program of the package in dir, and returns a digest of what it has read. Later ops
// may read more. So it includes the files of the same kind beside those, and all testdata at or above dir.
func (w *watch) inputs(dir string, run func()) string {
	if w == nil {
		run()
		return ""
	}
	for _, path := range w.entries {
		if !isLink(path) && wasRead(path) {
			forget(path)
		}
	}
	run()
	kindOf := func(path string) [2]string { return [2]string{filepath.Dir(path), filepath.Ext(path)} }
	read, kinds := map[string]bool{}, map[[2]string]bool{}
	for _, path := range w.entries {
		if info, err := os.Lstat(path); err != nil || info.Mode()&fs.ModeSymlink != 0 || wasRead(path) {
			read[path] = true
			kinds[kindOf(path)] = kinds[kindOf(path)] || err == nil && info.Mode().IsRegular()
		}
	}
	const separator = string(filepath.Separator)
	digest := sha256.New()
	for _, path := range w.entries {
		owner, _, inTestData := strings.Cut(path[len(w.root):], separator+"testdata"+separator)
		if read[path] || kinds[kindOf(path)] || inTestData && strings.HasPrefix(dir+separator, w.root+owner+separator) {
			w.add(digest, path)
		}
	}
	return fmt.Sprintf("%x", digest.Sum(nil))
}

func isLink(path string) bool {
	info, err := os.Lstat(path)
	return err == nil && info.Mode()&fs.ModeSymlink != 0
}

// add writes a link's target, a folder's names or a file's bytes. One that is gone has none.
func (w *watch) add(digest hash.Hash, path string) {
	fmt.Fprintf(digest, "\x00%s\x00", path[len(w.root):])
	if target, err := os.Readlink(path); err == nil {
		fmt.Fprint(digest, strings.TrimPrefix(target, w.root))
	} else if entries, err := os.ReadDir(path); err == nil {
		for _, entry := range entries {
			fmt.Fprintln(digest, entry.Name())
		}
	} else if file, err := os.Open(path); err == nil {
		_, _ = io.Copy(digest, file)
		_ = file.Close() // it was only read
	}
}
