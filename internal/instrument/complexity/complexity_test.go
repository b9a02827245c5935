package complexity

import (
	"testing"

	"example.com/dodbench/internal/testbin/gotool"
)

func TestMeasure(t *testing.T) {
	const zoo = "example.com/dodbench/internal/instrument/complexity/testdata/zoo"
	source, err := Load(t.Context(), gotool.Workspace{}, zoo)
	if err != nil {
		t.Fatal(err)
	}
	// An interface, a switch and a function table are three ways to the same three branches.
	for name, want := range map[string]Size{
		"objects": {Lines: 19, Cyclomatic: 5},
		"tagged":  {Lines: 14, Cyclomatic: 5},
		"tabled":  {Lines: 10, Cyclomatic: 5},
		"vector":  {Lines: 7, Assembly: 5, Cyclomatic: 4},
	} {
		if got, err := source.Measure(zoo+"."+name, "elsewhere.New"); got != want || err != nil {
			t.Errorf("%s: got %+v, %v, want %+v", name, got, err, want)
		}
	}
	// With cats alone, the call has one target.
	if got, err := source.Measure(zoo+".objects", zoo+".newCattery"); got.Cyclomatic != 3 || err != nil {
		t.Errorf("with one constructor of two: got %+v, %v", got, err)
	}
	if _, err := source.Measure(zoo+".absent", ""); err == nil {
		t.Error("a type that does not exist was measured")
	}
}
