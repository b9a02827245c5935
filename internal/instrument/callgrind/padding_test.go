package callgrind

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestARuntimeWithoutThePageSearchIsRefused(t *testing.T) {
	prog, err := Instrument{}.Build(t.Context(), fixture(t)[0])
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = prog.Close() }()
	if _, err := readText(prog.(*program).Path); err != nil {
		t.Fatal(err)
	}
	code, err := os.ReadFile(prog.(*program).Path)
	if err != nil {
		t.Fatal(err)
	}
	renamed := filepath.Join(t.TempDir(), "renamed")
	code = bytes.ReplaceAll(code, []byte(pageSearch), []byte(strings.ToUpper(pageSearch)))
	if err := os.WriteFile(renamed, code, 0o666); err != nil {
		t.Fatal(err)
	}
	if _, err := readText(renamed); err == nil || !strings.Contains(err.Error(), "no function "+pageSearch) {
		t.Errorf("got %v", err)
	}
}
