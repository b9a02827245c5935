package gotool

import (
	"os"
	"strings"
	"testing"
	"testing/fstest"
)

func TestAListingCoversTheModuleAndNoOther(t *testing.T) {
	dir := t.TempDir()
	err := os.CopyFS(dir, fstest.MapFS{
		"go.mod":        {Data: []byte("module x.test/m/v2\ngo 1.26\nrequire x.test/other v0.0.0\nreplace x.test/other => ./other\n")},
		"top.go":        {Data: []byte("package m\nfunc Top() {}\n")},
		"a/b/b.go":      {Data: []byte("package b\nimport _ \"x.test/m/v2\"\nimport _ \"x.test/other\"\nfunc Deep() {}\n")},
		"a/b/b_test.go": {Data: []byte("package b_test\nfunc External() {}\n")},
		"other/go.mod":  {Data: []byte("module x.test/other\n")},
		"other/o.go":    {Data: []byte("package other\nfunc Foreign() {}\n")},
	})
	if err != nil {
		t.Fatal(err)
	}
	pkgs, err := Packages(t.Context(), dir, "", "./a/b", ".", "sort")
	if err != nil {
		t.Fatal(err)
	}
	for i, want := range []string{"x.test/m/v2", "x.test/m/v2", ""} {
		if got := pkgs[i].ModulePath(); got != want {
			t.Errorf("%s is in the module %q, want %q", pkgs[i].ImportPath, got, want)
		}
	}
	listing, err := Listing(t.Context(), pkgs[0], Wasm)
	if err != nil {
		t.Fatal(err)
	}
	for function, want := range map[string]bool{"Top": true, "Deep": true, "External": true, "Foreign": false} {
		if got := strings.Contains(string(listing), "."+function+" STEXT"); got != want {
			t.Errorf("%s is listed: %v, want %v", function, got, want)
		}
	}
}
