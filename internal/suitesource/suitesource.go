// Package suitesource gives a command the suite as it was when the command was
// built, wherever it is run: its source, lessons and labs, and the committed reference run.
package suitesource

import (
	"errors"
	"fmt"
	"io/fs"
	"os"

	_ "example.com/dodbench" // fills in embedded.Files
	"example.com/dodbench/internal/embedded"
	"example.com/dodbench/internal/retry"
	"example.com/dodbench/internal/rundir"
)

// The suite's module, and the package of its benchmarks.
const (
	Module     = "example.com/dodbench"
	Benchmarks = Module + "/scenarios"
)

const referenceDir = "results/reference"

// Files returns the files of the module, by their paths in a checkout.
func Files() fs.FS { return embedded.Files }

// Reference returns the reference run. It has no folder, so its Dir is empty.
func Reference() (run *rundir.Run, err error) {
	files, err := fs.Sub(Files(), referenceDir)
	if err != nil {
		return nil, err
	}
	dir, err := os.MkdirTemp("", "dodbench-reference-")
	if err != nil {
		return nil, fmt.Errorf("unpacking the reference run: %w", err)
	}
	defer func() { err = errors.Join(err, retry.RemoveAll(dir)) }()
	if err := os.CopyFS(dir, files); err != nil {
		return nil, fmt.Errorf("unpacking the reference run: %w", err)
	}
	if run, err = rundir.Open(dir); err != nil {
		return nil, err
	}
	run.Dir = ""
	return run, nil
}
