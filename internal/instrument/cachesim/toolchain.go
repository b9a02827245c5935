package cachesim

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"example.com/dodbench/internal/instrument/cachesim/rewrite"
	"example.com/dodbench/internal/testbin/gotool"
)

// A toolchain is the release of Go that builds a package. A go.mod or GOTOOLCHAIN
// may choose another than the one that built this program.
type toolchain struct {
	version string // such as "go1.26.8"
	source  fs.FS  // its src folder
}

// A declaration is some text, and the file of a toolchain's source that has it.
type declaration struct{ file, text string }

const useKnownGo = "set GOTOOLCHAIN to a release of Go 1.26 or 1.27, or update this program"

func toolchainOf(ctx context.Context, pkg gotool.Package) (toolchain, error) {
	version, err := pkg.Getenv(ctx, "GOVERSION")
	if err != nil {
		return toolchain{}, err
	}
	root, err := pkg.Getenv(ctx, "GOROOT")
	return toolchain{version, os.DirFS(filepath.Join(root, "src"))}, err
}

// refuse returns the error for a toolchain whose internals are not as expected.
func (t toolchain) refuse(action string, cause error) error {
	return fmt.Errorf("the simulator cannot %s code built by %s: %w\nTo go on, %s",
		action, t.version, cause, useKnownGo)
}

// trace rewrites a test binary that t built, so that it reports its accesses and hooks.
func (t toolchain) trace(wasm []byte) ([]byte, *rewrite.Traced, error) {
	if err := t.declares(hookDeclarations); err != nil {
		return nil, nil, t.refuse("trace", err)
	}
	wasm, traced, err := rewrite.Module(wasm, hooks[:])
	if errors.Is(err, rewrite.ErrNoNames) {
		return nil, nil, fmt.Errorf("tracing the test binary: %w\nTake -ldflags=-s out of GOFLAGS", err)
	}
	if err == nil {
		err = traced.CheckConventions()
	}
	if err != nil {
		return nil, nil, t.refuse("trace", err)
	}
	return wasm, traced, nil
}

func (t toolchain) declares(declarations []declaration) error {
	for _, d := range declarations {
		text, err := fs.ReadFile(t.source, d.file)
		if err != nil {
			return err
		}
		if !bytes.Contains(text, []byte(d.text)) {
			return fmt.Errorf("its %s does not have %q", d.file, d.text)
		}
	}
	return nil
}
