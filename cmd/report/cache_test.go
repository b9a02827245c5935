package main

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/google/pprof/profile"

	"example.com/dodbench/internal/cli"
)

func TestCacheCommand(t *testing.T) {
	t.Chdir("../../internal/instrument/cachesim/testdata")
	for _, c := range []struct {
		args           string
		code           int
		stdout, stderr string // regular expressions
	}{
		{
			"./... --bench Style/loop$|Resident|Bad/skip --l1 16KiB -- -scale=2", 0,
			`(?s)instrument: simulated cache\ngeometry: 64-byte lines, L1 16 KiB.*\nBenchmarkStyle/loop\s+\d+\s+819\d L1-misses/op.*\nBenchmarkResident\s`,
			`^BenchmarkBad/skip: skipped`,
		},
		{
			"./... --tags native --bench Bad/(panic|fine)", cli.Failed,
			`\nBenchmarkBad/fine\s[^\n]*\n$`,
			`(?s)undefined: syscall.Mmap.*cannot run as WebAssembly.*BenchmarkBad/panic: .*no fuel.*2 failed, 1 counted`,
		},
		{"./kernels --bench Spin --timeout 200ms", cli.Failed, `exact\n$|^$`, `timed out after 200ms`},
		{"./broken", cli.Failed, `^$`, `no benchmark matches "\."`},
		{"./absent", cli.Failed, `^$`, `absent`},
		{"./kernels/styles_test.go", cli.Failed, `^$`, `name packages, not Go files`},
		{"--curve misses.txt", cli.Failed, `^$`, `must end in .svg`},
		{"--profile absent/p.pprof", cli.Failed, `^$`, `there is no folder absent`},
		{"--profile kernels", cli.Failed, `^$`, `kernels is a folder`},
		{"--l1 big", cli.Failed, `^$`, `--l1: "big" is not a size`},
	} {
		var stdout, stderr strings.Builder
		code := cli.Run(t.Context(), newCacheCommand(), strings.Fields(c.args), &stdout, &stderr)
		if code != c.code || !regexp.MustCompile(c.stdout).MatchString(stdout.String()) || !regexp.MustCompile(c.stderr).MatchString(stderr.String()) {
			t.Errorf("%s: exit code %d, output:\n%s%s", c.args, code, &stdout, &stderr)
		}
	}
}

func TestCacheCommandWritesFilesDespiteAFailure(t *testing.T) {
	t.Chdir("../../internal/instrument/cachesim/testdata")
	pprof, svg := filepath.Join(t.TempDir(), "p.pprof"), filepath.Join(t.TempDir(), "c.svg")
	var stdout, stderr strings.Builder
	args := []string{"./kernels", "--bench", "Structs|Bad/panic", "--profile", pprof, "--curve", svg}
	code := cli.Run(t.Context(), newCacheCommand(), args, &stdout, &stderr)
	if code != cli.Failed || strings.Contains(stdout.String(), "worst") || !strings.Contains(stderr.String(), "b.x += b.vx") {
		t.Errorf("exit code %d, output:\n%s%s", code, &stdout, &stderr)
	}
	if !strings.Contains(stderr.String(), "  kernels/reference_test.go:") {
		t.Errorf("the paths are not relative to the module:\n%s", &stderr)
	}
	if text, err := os.ReadFile(svg); err != nil || !strings.Contains(string(text), ">Structs<") {
		t.Errorf("the curve is not in the chart: %v", err)
	}
	data, err := os.ReadFile(pprof)
	if err != nil {
		t.Fatal(err)
	}
	p, err := profile.ParseData(data)
	if err != nil || len(p.Sample) == 0 {
		t.Fatalf("got %v, %v", p, err)
	}
	for _, f := range p.Function {
		if _, err := os.Stat(f.Filename); err != nil {
			t.Errorf("pprof will not find the source of %s: %v", f.Name, err)
		}
	}
}
