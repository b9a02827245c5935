package retry

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"testing"
)

func TestAFileIsReplacedOnceItsReaderHasGone(t *testing.T) {
	old, next := filepath.Join(t.TempDir(), "old"), filepath.Join(t.TempDir(), "next")
	reader, err := os.Create(old)
	if err := errors.Join(err, os.WriteFile(next, []byte("next"), 0o666)); err != nil {
		t.Fatal(err)
	}
	err = WhileInUse(func() error {
		defer func() { _ = reader.Close() }()
		return os.Rename(next, old)
	})
	if text, _ := os.ReadFile(old); err != nil || string(text) != "next" {
		t.Errorf("got %q and %v", text, err)
	}
}

func TestOtherErrorsAreFinal(t *testing.T) {
	calls := 0
	if err := WhileInUse(func() error { calls++; return fs.ErrNotExist }); !errors.Is(err, fs.ErrNotExist) || calls != 1 {
		t.Errorf("got %v after %d calls", err, calls)
	}
}
