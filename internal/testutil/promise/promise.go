// Package promise helps tests hold the project to docs/compatibility.md: the
// commands with their flags, the addresses of the course, and stored JSON.
package promise

import (
	"os"
	"slices"
	"strings"
	"testing"
)

// listing is in the folder of the package under test. No program writes it, so
// that no line is lost by accident.
const listing = "testdata/promised.txt"

// Keep fails the test unless its package's testdata/promised.txt has exactly these lines.
func Keep(t *testing.T, lines []string) {
	t.Helper()
	text, err := os.ReadFile(listing)
	if err != nil {
		t.Fatal(err)
	}
	listed := strings.FieldsFunc(string(text), func(r rune) bool { return r == '\n' || r == '\r' })
	for _, line := range listed {
		if !slices.Contains(lines, line) {
			t.Errorf("%q has gone or changed, and %s promises it; see docs/compatibility.md", line, listing)
		}
	}
	for _, line := range lines {
		if !slices.Contains(listed, line) {
			t.Errorf("%q is new; add that line to %s", line, listing)
		}
	}
}
