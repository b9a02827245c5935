//go:build releases

package cachesim

import (
	"os"
	"runtime"
	"testing"

	"example.com/dodbench/internal/testbin/gotool"
)

// What counts is the release that builds the benchmark, and not the one that built
// the simulator. make test-releases runs this under each, and names the other.
func TestInlinedFramesOfAnotherRelease(t *testing.T) {
	t.Parallel()
	other := os.Getenv("DODBENCH_OTHER_GO")
	if other == "" || other == runtime.Version() {
		t.Fatalf("set DODBENCH_OTHER_GO to a release other than %s", runtime.Version())
	}
	workspace := gotool.Workspace{WorkDir: "testdata", Env: []string{"GOTOOLCHAIN=" + other}}
	pkgs, err := workspace.Packages(t.Context(), "./kernels")
	if err != nil {
		t.Fatal(err)
	}
	prog, err := Build(t.Context(), pkgs[0])
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = prog.Close() }()
	got, err := prog.Run(t.Context(), Request{Bench: "BenchmarkLines", Profile: true})
	if err != nil || got.Warning != nil || prog.GoVersion != other {
		t.Fatalf("built by %s: error %v, warning %v", prog.GoVersion, err, got.Warning)
	}
	checkInlinedFrames(t, got)
}
