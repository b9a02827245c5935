package gotool

import (
	"context"
	"path/filepath"
)

type isolatedKey struct{}

// Isolated returns a context in which the go command ignores the user's
// workspace and build settings, so that one toolchain always builds the same code.
func Isolated(ctx context.Context) context.Context {
	return context.WithValue(ctx, isolatedKey{}, true)
}

// envOf returns the settings that ctx overrides. None is empty, because the go
// command would then take the value that go env -w has stored.
func envOf(ctx context.Context) []string {
	if ctx.Value(isolatedKey{}) == nil {
		return nil
	}
	return []string{
		"GOFLAGS=-buildvcs=false", "GOWORK=off", "GO111MODULE=on", "CGO_ENABLED=0",
		"GOEXPERIMENT=,", "GOWASM=,", "GOFIPS140=off",
	}
}

// BuildProgram writes the native executable of the main package importPath,
// seen from dir, to outFile. If it does not compile, the error is the compiler's text.
func BuildProgram(ctx context.Context, dir, importPath, outFile string) error {
	outFile, err := filepath.Abs(outFile)
	if err != nil {
		return err
	}
	_, _, err = Workspace{WorkDir: dir}.run(ctx, Native, "build", "-trimpath", "-ldflags=-w", "-o", outFile, importPath)
	return err
}
