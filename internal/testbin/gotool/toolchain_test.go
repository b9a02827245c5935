package gotool

import (
	"errors"
	"path/filepath"
	"strings"
	"testing"

	"example.com/dodbench/internal/testutil/filetest"
)

func TestAToolchainThatIsTooOldIsNamed(t *testing.T) {
	dir := t.TempDir()
	filetest.Write(t, filepath.Join(dir, "go.mod"), "module m\n\ngo 1.999.0\n")
	check := func(err error, want string) {
		t.Helper()
		if !errors.Is(err, ErrNoGo) || !strings.HasPrefix(err.Error(), "this needs Go "+want+" or later, and the go command on PATH is go1.") {
			t.Errorf("got %v", err)
		}
	}
	for _, choice := range []string{"local", "auto"} {
		_, err := Workspace{WorkDir: dir, Env: []string{"GOTOOLCHAIN=" + choice, "GOPROXY=off"}}.Packages(t.Context())
		check(err, "1.999.0")
	}
	check(explain(t.Context(), "go", "go: errors parsing go.mod:\ngo.mod:3: invalid go version '1.26.0': must match format 1.23"), "1.26.0")
	check(explain(t.Context(), "go", "world.go:9:7: undefined: min\nnote: module requires Go 1.26"), "1.26")
}
