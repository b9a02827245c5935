package main

import (
	"io"
	"os"
	"strings"
	"testing"

	"example.com/dodbench/internal/bench/rundir"
	"example.com/dodbench/internal/cli"
)

func TestANewerRunIsRefusedByName(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := os.WriteFile(rundir.ManifestFile, []byte(`{"format": 2}`), 0o666); err != nil {
		t.Fatal(err)
	}
	for _, line := range []string{"serve --port 0 --run .", "export site --run ."} {
		var stderr strings.Builder
		if code := cli.Run(t.Context(), newRootCommand(), strings.Fields(line), io.Discard, &stderr); code != 1 || !strings.Contains(stderr.String(), "has format version 2") {
			t.Errorf("%s: exit code %d and %q", line, code, &stderr)
		}
	}
}
