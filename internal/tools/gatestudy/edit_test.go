package main

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"example.com/dodbench/internal/suite/catalog"
	"example.com/dodbench/internal/suite/suitesource"
)

func allEdits() []edit {
	return slices.Concat(harmlessEdits(), heapEdits(), heldOutEdits(), moreWork(), grownStructs(), extraAllocations(), []edit{slowedDown(100)})
}

func TestEditsApply(t *testing.T) {
	root := suitesource.Checkout(".")
	for _, e := range allEdits() {
		dir := t.TempDir()
		for _, c := range e.changes {
			path := filepath.Join(dir, c.file)
			if _, err := os.Stat(path); err != nil {
				original, _ := os.ReadFile(filepath.Join(root, c.file)) // a new file has none
				if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, original, 0o666)); err != nil {
					t.Fatal(err)
				}
			}
			if err := c.apply(dir); err != nil {
				t.Errorf("%s: %v", e.name, err)
			}
		}
	}
	if n := len(harmlessEdits()); n != 20 {
		t.Errorf("%d harmless edits, want 20", n)
	}
}

func TestEachPlantHasBenchmarksOfItsOwn(t *testing.T) {
	plan, err := catalog.Selection{Preset: catalog.GatePreset()}.Plan()
	if err != nil {
		t.Fatal(err)
	}
	for _, e := range allEdits() {
		free := map[string]bool{}
		for _, c := range plan.Cases {
			free[formOf(c.Name())] = true
		}
		for _, p := range e.plants {
			for _, form := range p.reaches {
				if !free[form] {
					t.Errorf("%s: %s is not in the gate preset, or has two plants", e.name, form)
				}
				free[form] = false
			}
		}
	}
}
