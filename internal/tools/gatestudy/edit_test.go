package main

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"example.com/dodbench/internal/suite/catalog"
	"example.com/dodbench/internal/testutil/filetest"
)

func allEdits() []edit {
	return slices.Concat(harmlessEdits(), heapEdits(), heldOutEdits(), moreWork(), grownStructs(), extraAllocations(), []edit{slowedDown(100)})
}

func TestAChangeLooksOnlyAtCode(t *testing.T) {
	dir := t.TempDir()
	file := filepath.Join(dir, "a.go")
	filetest.Write(t, file, "// if a {\nif a { // why\r\n\t// and how\n\tb()\n}\n")
	err := change{"a.go", "if a {\n\tb()", "if c {\n\td()"}.apply(dir)
	got, _ := os.ReadFile(file)
	if want := "// if a {\nif c {\n\td()\n}\n"; err != nil || string(got) != want {
		t.Errorf("got %q and %v, want %q", got, err, want)
	}
	if err := after("a.go", "if a {", "e()").apply(dir); err == nil {
		t.Error("a change was applied to a comment")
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
