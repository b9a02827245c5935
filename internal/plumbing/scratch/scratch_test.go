package scratch

import (
	"errors"
	"os"
	"path/filepath"
	"testing"

	"example.com/dodbench/internal/plumbing/must"
)

func useTemp(t *testing.T, dir string) {
	t.Setenv("TMPDIR", dir)
	t.Setenv("TMP", dir)
}

func TestOnlyAbandonedFoldersAreSwept(t *testing.T) {
	temp := t.TempDir()
	useTemp(t, temp)
	live, abandoned := must.Get(New()), must.Get(New())
	defer func() { _ = live.Close() }()
	users := filepath.Join(temp, prefix+"notes", filesName)
	// The system drops a killed owner's lock.
	if err := errors.Join(abandoned.lock.Close(), os.MkdirAll(users, 0o700)); err != nil {
		t.Fatal(err)
	}
	sweep(temp)
	for path, stays := range map[string]bool{live.Path: true, users: true, filepath.Dir(abandoned.Path): false} {
		if _, err := os.Stat(path); (err == nil) != stays {
			t.Errorf("%s should stay: %v, got %v", path, stays, err)
		}
	}
}

func TestARelativeTempFolderGivesAnAbsolutePath(t *testing.T) {
	t.Chdir(t.TempDir())
	useTemp(t, ".")
	d := must.Get(New())
	if !filepath.IsAbs(d.Path) {
		t.Errorf("got %s", d.Path)
	}
	if err := d.Close(); err != nil || len(must.Get(os.ReadDir("."))) > 0 {
		t.Errorf("closing left something behind (%v)", err)
	}
}
