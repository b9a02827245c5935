// Package suitesource gives a command the suite as it was when the command was
// built, wherever it is run: its source, lessons and labs, and the committed reference run.
package suitesource

import (
	"io/fs"

	_ "example.com/dodbench" // fills in embedded.Files
	"example.com/dodbench/internal/plumbing/must"
	"example.com/dodbench/internal/suite/embedded"
)

// The suite's module, and the package of its benchmarks.
const (
	Module     = "example.com/dodbench"
	Benchmarks = Module + "/scenarios"
)

const referenceDir = "results/reference"

// Files returns the files of the module, by their paths in a checkout.
func Files() fs.FS { return embedded.Files }

// Reference returns the files of the reference run.
func Reference() fs.FS { return must.Get(fs.Sub(Files(), referenceDir)) }
