package main

import (
	"os"
	"strings"
	"testing"

	"example.com/dodbench/internal/plumbing/must"
	"example.com/dodbench/internal/report/layout"
	"example.com/dodbench/internal/testbin/gotool"
	"example.com/dodbench/internal/testutil/filetest"
)

func TestLayoutPatchIsWrittenOrDeclined(t *testing.T) {
	t.Chdir(t.TempDir())
	const source = "package m\n\nimport \"unsafe\"\n\ntype Free struct{ a, b int }\ntype Fixed struct{ a, b int }\n\n" +
		"var _ = Free{1, int(unsafe.Offsetof(Fixed{}.b))}\n"
	filetest.Files{"go.mod": "module m.test/m\n\ngo 1.26\n", "m.go": source}.Write(t, ".")
	pkgs := must.Get(gotool.Packages(t.Context(), ".", ""))
	run := func(name string, line int, kind layout.Kind) (string, error) {
		var out strings.Builder
		cmd := newLayoutCommand()
		cmd.SetOut(&out)
		cmd.SetContext(t.Context())
		err := layoutPatch{cmd: cmd, file: "p.diff"}.run(layout.Report{Benchmarks: []layout.Benchmark{{
			Package:   "m.test/m",
			Types:     []layout.Type{{Name: name, Package: "m.test/m", Declared: name, Place: layout.Place{File: "m.go", Line: line}}},
			Proposals: []layout.Proposal{{Kind: kind, Type: name, Order: []string{"b", "a"}}},
		}}}, pkgs)
		return out.String(), err
	}
	if _, err := run("Free", 5, layout.Split); err == nil || !strings.Contains(err.Error(), "no reorder is proposed") {
		t.Errorf("with no reorder: %v", err)
	}
	if out, err := run("Fixed", 6, layout.Reorder); err == nil || !strings.Contains(out, "unsafe.Offsetof depends on its layout (m.go:8)") {
		t.Errorf("with an offset: %v\n%s", err, out)
	}
	if _, err := os.Stat("p.diff"); err == nil {
		t.Error("there is a file without a patch")
	}
	if out, err := run("Free", 5, layout.Reorder); err != nil || !strings.Contains(out, "gives keys to 1 literal, in 1 file") {
		t.Fatalf("%v\n%s", err, out)
	}
	filetest.Read(t, "p.diff", "+++ b/m.go", "+\tb, a int", "Free{a: 1, b: int(")
}

func TestLayoutPatchSparesSourceAndOtherOutputs(t *testing.T) {
	for want, files := range map[string]layoutFiles{
		"would overwrite body.go":               {patch: "body.go"},
		"--html and --patch name the same file": {html: "a", patch: "./a"},
	} {
		if err := files.check(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
