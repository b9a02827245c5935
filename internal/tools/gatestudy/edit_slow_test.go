//go:build slow

package main

import (
	"os/exec"
	"testing"

	"example.com/dodbench/internal/suite/suitesource"
)

func TestEditsCompile(t *testing.T) {
	for _, e := range allEdits() {
		t.Run(e.name, func(t *testing.T) {
			dir := t.TempDir()
			if err := copyModule(suitesource.Checkout("."), dir, e.changes); err != nil {
				t.Fatal(err)
			}
			// Listing the export data compiles the packages and links nothing.
			build := exec.CommandContext(t.Context(), "go", "list", "-trimpath", "-export", "-test", "./scenarios")
			build.Dir = dir
			if out, err := build.CombinedOutput(); err != nil {
				t.Errorf("%v\n%s", err, out)
			}
		})
	}
}
