package main

import (
	"regexp"
	"strings"
	"testing"

	"example.com/dodbench/internal/cli"
)

func TestCacheCommand(t *testing.T) {
	t.Chdir("../../internal/cachesim/testdata")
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
			`(?s)undefined: syscall.Mmap.*cannot run as WebAssembly.*BenchmarkBad/panic: .*no fuel.*2 failed, 1 simulated`,
		},
		{"./kernels --bench Spin --timeout 200ms", cli.Failed, `exact\n$|^$`, `timed out after 200ms`},
		{"./broken", cli.Failed, `^$`, `no benchmark matches "\."`},
		{"./absent", cli.Failed, `^$`, `absent`},
		{"--l1 big", cli.Failed, `^$`, `--l1: "big" is not a size`},
	} {
		var stdout, stderr strings.Builder
		code := cli.Run(t.Context(), newCacheCommand(), strings.Fields(c.args), &stdout, &stderr)
		if code != c.code || !regexp.MustCompile(c.stdout).MatchString(stdout.String()) || !regexp.MustCompile(c.stderr).MatchString(stderr.String()) {
			t.Errorf("%s: exit code %d, output:\n%s%s", c.args, code, &stdout, &stderr)
		}
	}
}
