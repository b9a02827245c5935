package main

import (
	"context"
	"io"
	"os"
	"regexp"
	"strings"
	"testing"

	"example.com/dodbench/internal/cli"
	"example.com/dodbench/internal/gate"
	"example.com/dodbench/internal/testutil/filetest"
	"example.com/dodbench/internal/testutil/gittest"
)

// gateWithBase runs the gate in the current folder, and checks that it leaves no temporary file.
func gateWithBase(ctx context.Context, t *testing.T, stderr io.Writer, args ...string) (code int, stdout string) {
	t.Helper()
	scratch := t.TempDir()
	for _, key := range []string{"TMPDIR", "TMP"} {
		t.Setenv(key, scratch)
	}
	var out strings.Builder
	code = cli.Run(ctx, newRootCommand(), append([]string{"gate"}, args...), &out, stderr)
	if left, err := os.ReadDir(scratch); len(left) > 0 || err != nil {
		t.Errorf("%q left %v behind (%v)", args, left, err)
	}
	return code, out.String()
}

func TestGateWithBaseRefusesWithExitCode2(t *testing.T) {
	const broken = "package p\n\nimport \"testing\"\n\nfunc BenchmarkP(b *testing.B) { missing() }\n"
	repo := gittest.New(t, filetest.Files{"go.mod": "module m\n\ngo 1.24\n", "was/p_test.go": broken, "plain/p.go": "package p\n"})
	filetest.Files{"was/p_test.go": "package p\n", "is/p_test.go": broken, "fresh/go.mod": "module fresh\n"}.Write(t, repo)
	t.Chdir(repo)
	for args, want := range map[string]string{
		"--base nowhere":                     `no such commit`,
		"--base=-x":                          `not the name of a commit`,
		"--base main ./was":                  `(?s)main \(\w{7}\): building the tests of m/was .*undefined: missing`,
		"--base main ./is":                   `(?s)the working tree: building the tests of m/is .*undefined: missing`,
		"--base main ./plain":                `no benchmark in ./plain matches`,
		"--base main ./absent":               `absent`,
		"--base main --samples 3":            `--samples goes from 4`,
		"--base main --shard 3/2":            `is not I/N`,
		"--base main --generate false":       `"false" failed in a copy of the working tree`,
		"--base main --bench (":              `--bench: .*missing closing`,
		"--base main --timeout 0":            `must be positive`,
		"--base main --preset tiny":          `no preset "tiny"`,
		"--base main --save go.mod/x":        `go.mod is a file`,
		"--base main ./plain -- -test.cpu=2": `leave out -test.cpu=2`,
	} {
		var stderr strings.Builder
		code, stdout := gateWithBase(t.Context(), t, &stderr, strings.Fields(args)...)
		if code != gate.ExitNotJudged || stdout != "" || !regexp.MustCompile(want).MatchString(stderr.String()) {
			t.Errorf("%s: exit code %d, want 2 and %q\n%s%s", args, code, want, stdout, &stderr)
		}
	}
}

func TestGateWithBaseWritesWhyItCouldNotMeasure(t *testing.T) {
	repo := gittest.New(t, filetest.Files{
		"go.work": "go 1.24\nuse ./m\n", "m/go.mod": "module m\n\ngo 1.24\n", "m/m.go": "package m\n", "gate.json": `{"verdict": "passed"}`,
	})
	t.Chdir(repo)
	code, _ := gateWithBase(t.Context(), t, io.Discard, "--base=main", "--json=gate.json")
	// Its default pattern has found the workspace's packages.
	written, _ := os.ReadFile("gate.json")
	if code != gate.ExitNotJudged || !regexp.MustCompile(`(?s)"not-judged".*no benchmark in work matches`).Match(written) {
		t.Errorf("exit code %d, want 2 and the cause in:\n%s", code, written)
	}
}
