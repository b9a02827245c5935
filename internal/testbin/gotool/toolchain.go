package gotool

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"strings"

	"example.com/dodbench/internal/plumbing/child"
)

// ErrNoGo is matched by the error for a go command that is missing or too old.
var ErrNoGo = errors.New("install Go from https://go.dev/dl/")

var errNotOnPath = fmt.Errorf("this needs Go 1.26 or later, and the go command was not found on PATH; %w", ErrNoGo)

// needsNewer matches the ways in which a toolchain says that a module is too new for
// it: it may not switch to another, it cannot download that, or it is from before Go 1.21.
var needsNewer = regexp.MustCompile(`(?:requires go >= |go: download go|invalid go version '|module requires Go )(1\.[\w.]*\w)`)

// explain returns the error for what the go command at path has printed.
func explain(ctx context.Context, path, complaints string) error {
	needed := needsNewer.FindStringSubmatch(complaints)
	if needed == nil {
		return errors.New(complaints)
	}
	cmd := child.Command(ctx, path, "env", "GOVERSION")
	cmd.Env = append(cmd.Environ(), "GOTOOLCHAIN=local")
	out, _ := cmd.Output()
	have := strings.TrimSpace(string(out))
	if have == "" {
		have = "older"
	}
	return fmt.Errorf("this needs Go %s or later, and the go command on PATH is %s; %w", needed[1], have, ErrNoGo)
}
