// Package dodbench carries the files that its commands need when they are
// installed without a checkout, and exports nothing. The libraries to import are bt, dod/ecs,
// dod/actor and dod/decas.
package dodbench

import (
	"embed"

	"example.com/dodbench/internal/suite/embedded"
)

//go:embed go.mod go.sum LICENSE scenarios oop aos soa dod bt internal cmd/decas lessons labs
//go:embed results/reference/*.json* results/reference/*.txt
var files embed.FS

func init() { embedded.Files = files }
