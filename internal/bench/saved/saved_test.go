package saved

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"example.com/dodbench/internal/results"
)

const storedRun = "../../report/testdata/v1"

func TestRunFolder(t *testing.T) {
	in, err := Open(storedRun, nil)
	if err != nil {
		t.Fatal(err)
	}
	counts := map[string]int{}
	for _, e := range in.Entries {
		counts[e.Instrument]++
		if hasCPU := e.Config.Get("cpu") != ""; hasCPU == (e.Instrument == results.Simulated) || e.Config.Toolchain() != in.Run.Build.Go || e.Mixed != nil {
			t.Errorf("%v has cpu %q and toolchain %q", e.Key, e.Config.Get("cpu"), e.Config.Toolchain())
		}
	}
	if len(counts) != 3 || counts[results.Clock] != len(in.Run.Cases) || counts[results.Simulated] != 8 || len(in.Problems()) > 0 {
		t.Errorf("got %v and %q", counts, in.Problems())
	}
}

func TestUnfinishedRun(t *testing.T) {
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS(storedRun)); err != nil {
		t.Fatal(err)
	}
	if err := os.Remove(filepath.Join(dir, "simulated.txt")); err != nil {
		t.Fatal(err)
	}
	in, err := Open(dir, nil)
	if err != nil || len(in.Failures) != 1 || !strings.Contains(in.Failures[0].String(), "run.json: the run was cut short: it lacks 8 of") {
		t.Errorf("got %+v, %v", in, err)
	}
}

func TestErrors(t *testing.T) {
	for _, test := range [][4]string{
		{"nowhere", Stdin, "", "nowhere does not exist"},
		{storedRun, Stdin, "PASS\n", "standard input has no benchmark results"},
		{Stdin, storedRun, "BenchmarkA 1 2\n", "standard input:1: missing units"},
		{Stdin, Stdin, "", "only one side"},
		{storedRun, ".", "", ". is not a run"},
	} {
		if _, _, err := OpenBoth(test[0], test[1], strings.NewReader(test[2])); err == nil || !strings.Contains(err.Error(), test[3]) {
			t.Errorf("%q: got %v", test, err)
		}
	}
}
