//go:build releases

package layout

import (
	"os"
	"testing"

	"example.com/dodbench/internal/testbin/gotool"
)

// The releases differ in the functions that allocate. make test-releases names the other one.
func TestFieldsUnderAnotherRelease(t *testing.T) {
	other := os.Getenv("DODBENCH_OTHER_GO")
	p, err := build(t.Context(), gotool.Workspace{WorkDir: "testdata/cases", Env: []string{"GOTOOLCHAIN=" + other}}, ".")
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = p.Close() }()
	if p.GoVersion != other {
		t.Fatalf("built by %s, and DODBENCH_OTHER_GO is %q", p.GoVersion, other)
	}
	checkOwners(t, p)
	checkPrediction(t, proposed(t, p, fewOps("Split")), Split, fewOps("SplitAfter"))
}
