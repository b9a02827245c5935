package main

import (
	"io"
	"strings"
	"testing"

	"example.com/dodbench/internal/bench/rundir"
	"example.com/dodbench/internal/cli"
	"example.com/dodbench/internal/testutil/filetest"
)

func TestANewerRunIsRefusedByName(t *testing.T) {
	t.Chdir(t.TempDir())
	filetest.Write(t, rundir.ManifestFile, `{"format": 99}`)
	for _, line := range []string{"serve --port 0 --run .", "export site --run ."} {
		var stderr strings.Builder
		if code := cli.Run(t.Context(), newRootCommand(), strings.Fields(line), io.Discard, &stderr); code != 1 || !strings.Contains(stderr.String(), "has format version 99") {
			t.Errorf("%s: exit code %d and %q", line, code, &stderr)
		}
	}
}
