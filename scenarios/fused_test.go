//go:build arm64 || amd64.v3

package scenarios_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"example.com/dodbench/internal/suite/catalog"
)

// For these processors the compiler may turn x*y + z into one instruction, which
// rounds once where others round twice.
func TestNothingIsFused(t *testing.T) {
	fused := regexp.MustCompile(`\((.+\.go:\d+)\)\tV?FN?M(ADD|SUB)`)
	listing := compilerListing(t, append(catalogAndItsImports(t), "../labs/...")...)
	reported := map[string]bool{}
	for _, match := range fused.FindAllStringSubmatch(listing, -1) {
		if place := match[1]; !reported[place] {
			reported[place] = true
			t.Errorf("%s: a fused multiply-add; write float32(x*y) + z, and the same for a division by a constant", place)
		}
	}

	control := filepath.Join(t.TempDir(), "control.go")
	if err := os.WriteFile(control, []byte("package p\n\nfunc F(x, y, z float32) float32 { return x*y + z }\n"), 0o666); err != nil {
		t.Fatal(err)
	}
	if !fused.MatchString(compilerListing(t, control)) {
		t.Error("x*y + z was not seen to be fused")
	}
}

// catalogAndItsImports returns every package of the module that a form or a rule can run.
func catalogAndItsImports(t *testing.T) []string {
	t.Helper()
	top := reflect.TypeFor[catalog.Scenario]().PkgPath()
	out, err := exec.CommandContext(t.Context(), "go", "list", "-deps", "-f", "{{if .Module}}{{.ImportPath}}{{end}}", top).Output()
	if err != nil {
		t.Fatalf("listing the imports of %s: %v", top, err)
	}
	return strings.Fields(string(out))
}
