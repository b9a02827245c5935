//go:build slow && releases

package main

import (
	"io"
	"os"
	"strings"
	"testing"

	"example.com/dodbench/internal/testutil/filetest"
)

func TestGateBuildsBothSidesWithOneToolchain(t *testing.T) {
	newer := os.Getenv("DODBENCH_OTHER_GO")
	if newer == "" {
		t.Skip("make test-releases runs this, with a newer toolchain in DODBENCH_OTHER_GO")
	}
	enterChange(t, "embedded-file.txt")
	t.Setenv("GOTOOLCHAIN", "auto")
	filetest.Write(t, "go.mod", filetest.Read(t, "go.mod")+"\ntoolchain "+newer+"\n")
	code, report := gateWithBase(t.Context(), t, io.Discard, "--base=main", "--counts-only")
	if mustMatch(t, report, "both were built with "+newer); code != 1 || strings.Contains(report, "not judged") {
		t.Errorf("exit code %d:\n%s", code, report)
	}
}
