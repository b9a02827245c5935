// Package promise holds the project to what it has promised to keep working. The
// folder api has a listing of the exported names, one for each command and one of
// the course's pages, and tests compare them with the code. Only tests import
// this package.
package promise

import (
	"errors"
	"flag"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"example.com/dodbench/internal/plumbing/must"
)

var add = flag.Bool("promise.add", false, "add the lines that are new to the listings in api/")

// root is the top of the checkout that the test runs in.
var root = filepath.Dir(strings.TrimSpace(string(must.Get(exec.Command("go", "env", "GOMOD").Output()))))

// Keep fails the test unless api/NAME.txt has exactly these lines. With the flag
// -promise.add it first adds the new ones. It never removes a line.
func Keep(t *testing.T, name string, lines []string) {
	t.Helper()
	lost, unlisted, err := compare(filepath.Join(root, "api", name+".txt"), lines, *add)
	if err != nil {
		t.Fatal(err)
	}
	if len(lost) > 0 {
		t.Errorf("api/%s.txt promises what has gone or changed (see docs/compatibility.md):\n%s", name, strings.Join(lost, "\n"))
	}
	if len(unlisted) > 0 {
		t.Errorf("api/%s.txt lacks these lines; if they are to work for ever, run make api:\n%s", name, strings.Join(unlisted, "\n"))
	}
}

// compare returns the lines that only the listing has, and those that it lacks.
func compare(listing string, lines []string, add bool) (lost, unlisted []string, err error) {
	text, err := os.ReadFile(listing)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, nil, err
	}
	listed := strings.FieldsFunc(string(text), func(r rune) bool { return r == '\n' || r == '\r' })
	lost, unlisted = without(listed, lines), without(lines, listed)
	if !add || len(unlisted) == 0 {
		return lost, unlisted, nil
	}
	all := slices.Sorted(slices.Values(append(listed, unlisted...)))
	return lost, nil, os.WriteFile(listing, []byte(strings.Join(all, "\n")+"\n"), 0o666)
}

func without(lines, others []string) []string {
	return slices.DeleteFunc(slices.Clone(lines), func(line string) bool { return slices.Contains(others, line) })
}
