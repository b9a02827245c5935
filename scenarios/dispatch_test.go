package scenarios_test

import (
	"os"
	"os/exec"
	"path"
	"regexp"
	"runtime"
	"strconv"
	"strings"
	"testing"

	"example.com/dodbench/internal/suite"
	"example.com/dodbench/internal/suite/catalog"
)

// An object-oriented form that the compiler has devirtualized measures nothing.
func TestDispatchIsIndirect(t *testing.T) {
	listings := map[string]string{}
	indirect := func(call catalog.Call) bool {
		dir := path.Dir(call.File)
		if listings[dir] == "" {
			listings[dir] = compilerListing(t, "../"+dir)
		}
		return callsThroughRegister(t, listings[dir], call)
	}
	for _, s := range catalog.All() {
		for _, f := range s.Forms {
			switch {
			case f.Dispatch.File == "" && f.Family == suite.OOP:
				t.Errorf("%s/%s: name the call that it dispatches", s.Name, f.Name)
			case f.Dispatch.File != "" && !indirect(f.Dispatch):
				t.Errorf("%s/%s: %s in %s is not an indirect call", s.Name, f.Name, f.Dispatch.Text, f.Dispatch.File)
			}
		}
	}
	if direct := (catalog.Call{File: "oop/rockets.go", Text: "f.in.Relaunch(f, f.tick)"}); indirect(direct) {
		t.Errorf("the direct call %s passes for an indirect one", direct.Text)
	}
}

// compilerListing returns the packages' instructions for the processor of this test.
func compilerListing(t *testing.T, packages ...string) string {
	t.Helper()
	if _, err := exec.LookPath("go"); err != nil && os.Getenv("CI") == "" {
		t.Skip("the go command is needed to list the compiler's output")
	}
	cmd := exec.CommandContext(t.Context(), "go", append([]string{"build", "-gcflags=-S"}, packages...)...)
	cmd.Env = append(os.Environ(), "GOARCH="+runtime.GOARCH)
	out, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	return string(out)
}

// callsThroughRegister reports whether a line with the call's text compiles to one.
func callsThroughRegister(t *testing.T, listing string, call catalog.Call) bool {
	t.Helper()
	source, err := os.ReadFile("../" + call.File)
	if err != nil {
		t.Fatal(err)
	}
	if !strings.Contains(string(source), call.Text) {
		t.Fatalf("%s has no %s", call.File, call.Text)
	}
	lines := strings.Split(string(source), "\n")
	instruction := regexp.MustCompile(`(?m)/` + regexp.QuoteMeta(call.File) + `:(\d+)\)\tCALL\t\(?[A-Z][A-Z0-9]{1,2}\)?\r?$`)
	for _, match := range instruction.FindAllStringSubmatch(listing, -1) {
		if line, _ := strconv.Atoi(match[1]); strings.Contains(lines[line-1], call.Text) {
			return true
		}
	}
	return false
}
