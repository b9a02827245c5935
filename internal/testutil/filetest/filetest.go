// Package filetest reads and writes text files for tests. An error ends the test.
package filetest

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// Read returns a file's text, and fails the test for each part that it lacks.
func Read(t testing.TB, path string, parts ...string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	for _, part := range parts {
		if !strings.Contains(string(data), part) {
			t.Errorf("%s lacks %q:\n%.4000s", path, part, data)
		}
	}
	return string(data)
}

// Write writes a file and the folders that lead to it, and returns its path.
func Write(t testing.TB, path, text string) string {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
	return path
}

// Files holds texts by their paths, with slashes.
type Files map[string]string

// Write writes the files under dir.
func (f Files) Write(t testing.TB, dir string) {
	t.Helper()
	for name, text := range f {
		Write(t, filepath.Join(dir, name), text)
	}
}

// Under returns all files in and below dir.
func Under(t testing.TB, dir string) Files {
	t.Helper()
	files := Files{}
	err := fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			files[name] = Read(t, filepath.Join(dir, name))
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return files
}
