package cachedir

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"example.com/dodbench/internal/plumbing/must"
)

var kind = Kind{Name: "test", Most: 32}

// useCache puts the user's cache folder below dir, on any system.
func useCache(t *testing.T, dir string) {
	for _, name := range []string{"XDG_CACHE_HOME", "LocalAppData", "HOME"} {
		t.Setenv(name, dir)
	}
}

func TestOnlyRecentEntriesAreKept(t *testing.T) {
	useCache(t, t.TempDir())
	use := func(key int, ago time.Duration) string {
		dir, then := must.Get(kind.Entry([]byte{byte(key)})), time.Now().Add(-ago)
		must.Get(0, os.Chtimes(dir, then, then))
		return dir
	}
	exists := func(dir string) bool { _, err := os.Stat(dir); return err == nil }
	expired, oldest := use(0, keptFor+time.Hour), use(1, 2*time.Hour)
	for key := 2; key <= kind.Most; key++ {
		if use(key, time.Hour); exists(expired) || !exists(oldest) {
			t.Fatalf("with %d entries, the expired one exists: %v, and the oldest: %v", key, exists(expired), exists(oldest))
		}
	}
	if use(kind.Most+1, 0); exists(oldest) {
		t.Error("the least recently used entry outlasted the limit")
	}
}

func TestDamagedDataIsNotUsed(t *testing.T) {
	useCache(t, t.TempDir())
	kind.Store(nil, []byte("module"))
	if got := kind.Load(nil); string(got) != "module" {
		t.Errorf("got %q", got)
	}
	for _, size := range []int64{35, 3} {
		must.Get(0, os.Truncate(filepath.Join(must.Get(kind.Entry(nil)), dataFile), size))
		if got := kind.Load(nil); got != nil {
			t.Errorf("cut to %d bytes: got %q", size, got)
		}
	}
}

func TestAnUnwritableCacheIsDoneWithout(t *testing.T) {
	file := filepath.Join(t.TempDir(), "file")
	must.Get(0, os.WriteFile(file, nil, 0o600))
	useCache(t, file)
	kind.Store(nil, []byte("module"))
	if _, err := kind.Entry(nil); err == nil || kind.Load(nil) != nil {
		t.Errorf("got %v and %q", err, kind.Load(nil))
	}
}
