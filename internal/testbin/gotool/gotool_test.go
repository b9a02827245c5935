package gotool

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
)

func writeModule(t *testing.T) string {
	t.Helper()
	dir := t.TempDir()
	err := os.CopyFS(dir, fstest.MapFS{
		"go.mod":           {Data: []byte("module m\n")},
		"plain/a.go":       {Data: []byte("package plain\n")},
		"tagged/a.go":      {Data: []byte("package tagged\n")},
		"tagged/a_test.go": {Data: []byte("//go:build extra\n\npackage tagged\n\nvar _ = missing\n")},
	})
	if err != nil {
		t.Fatal(err)
	}
	return dir
}

func TestPackagesFollowTags(t *testing.T) {
	dir := writeModule(t)
	for tags, want := range map[string]bool{"": false, "extra": true} {
		pkgs, err := Packages(t.Context(), dir, tags, "./...")
		if err != nil {
			t.Fatal(err)
		}
		if len(pkgs) != 2 || pkgs[1].ImportPath != "m/tagged" || pkgs[1].HasTests != want {
			t.Errorf("tags %q: got %+v", tags, pkgs)
		}
	}
	if _, err := Packages(t.Context(), dir, "", "./absent"); err == nil || !strings.Contains(err.Error(), "absent") {
		t.Errorf("missing package: got %v", err)
	}
}

func TestBuildTestNamesTheCause(t *testing.T) {
	pkgs, err := Packages(t.Context(), writeModule(t), "extra", "./...")
	if err != nil {
		t.Fatal(err)
	}
	for i, want := range []string{"no test files", "undefined: missing"} {
		err := BuildTest(t.Context(), pkgs[i], Wasm, filepath.Join(t.TempDir(), "x"))
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", pkgs[i].ImportPath, err, want)
		}
	}
}

func TestVersion(t *testing.T) {
	if v, err := Version(t.Context(), "."); err != nil || !strings.Contains(v, "go1.") {
		t.Errorf("got %q, %v", v, err)
	}
	t.Setenv("PATH", t.TempDir())
	if _, err := Version(t.Context(), "."); !errors.Is(err, ErrNoGo) {
		t.Errorf("without go: got %v", err)
	}
}
