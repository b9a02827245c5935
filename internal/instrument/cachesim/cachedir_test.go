package cachesim

import (
	"os"
	"path/filepath"
	"testing"
	"time"
)

func TestOnlyRecentModulesAreKept(t *testing.T) {
	root := t.TempDir()
	other := filepath.Join(root, "notes")
	if err := os.Mkdir(other, 0o700); err != nil {
		t.Fatal(err)
	}
	var dirs []string
	for i := range keptModules + 1 {
		dirs = append(dirs, moduleCacheDir(root, []byte{byte(i)}))
		used := time.Now().Add(time.Duration(i-100) * time.Hour)
		if err := os.Chtimes(dirs[i], used, used); err != nil {
			t.Fatal(err)
		}
	}
	for i, dir := range append(dirs, other) {
		if _, err := os.Stat(dir); (err == nil) != (i > 0) {
			t.Errorf("folder %d: %v", i, err)
		}
	}
}

func TestUnwritableCacheIsDoneWithout(t *testing.T) {
	file := filepath.Join(t.TempDir(), "file")
	if err := os.WriteFile(file, nil, 0o600); err != nil {
		t.Fatal(err)
	}
	if dir := moduleCacheDir(file, nil); dir != "" {
		t.Errorf("got %q", dir)
	}
}

func TestDamagedBinaryIsNotUsed(t *testing.T) {
	kept := keptBinary{t.TempDir()}
	kept.store([]byte("module"))
	if got := kept.load(); string(got) != "module" {
		t.Errorf("got %q", got)
	}
	for _, size := range []int64{35, 3} {
		if err := os.Truncate(filepath.Join(kept.dir, keptName), size); err != nil {
			t.Fatal(err)
		}
		if got := kept.load(); got != nil {
			t.Errorf("cut to %d bytes: got %q", size, got)
		}
	}
}
