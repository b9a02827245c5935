package testbin

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"example.com/dodbench/internal/testbin/gotool"
)

// Hooks are a change to package testing, for one build. They put a question to the
// caller by printing a line that begins with the constant dodbenchAsks.
type Hooks struct {
	Instrument string            // for messages
	Patches    []Patch           // of benchmark.go
	Files      map[string][]byte // added to the package, by name
}

// A Patch replaces some text within a line, so that no line moves.
type Patch struct{ Before, After string }

// apply fails unless every patch has its one place: without one, the instrument would be silently wrong.
func (h *Hooks) apply(source string) (string, error) {
	for _, p := range h.Patches {
		if n := strings.Count(source, p.Before); n != 1 {
			return "", fmt.Errorf("its package testing has %q %d times, and not once", p.Before, n)
		}
		source = strings.Replace(source, p.Before, p.After, 1)
	}
	return source, nil
}

// addHooks adds their files to an overlay, and returns the workspace in which that applies.
func (b *Binary) addHooks(ctx context.Context, h *Hooks, overlay map[string][]byte) (gotool.Workspace, error) {
	w, root, err := b.patchableToolchain(ctx)
	if err != nil {
		return w, err
	}
	testing := filepath.Join(root, "src", "testing")
	original, err := os.ReadFile(filepath.Join(testing, "benchmark.go"))
	if err != nil {
		return w, err
	}
	patched, err := h.apply(string(original))
	if err != nil {
		return w, fmt.Errorf("%s cannot find the timed region with %s: %w; use Go 1.26 or 1.27",
			h.Instrument, b.GoVersion, err)
	}
	overlay[filepath.Join(testing, "benchmark.go")] = []byte(patched + fmt.Sprintf("\nconst dodbenchAsks = %q\n", Asks))
	for name, text := range h.Files {
		overlay[filepath.Join(testing, name)] = text
	}
	return w, nil
}

// layOver returns the flags with which the go command reads an overlay's texts in place of its files.
func (b *Binary) layOver(overlay map[string][]byte) (flags []string, err error) {
	if len(overlay) == 0 {
		return nil, nil
	}
	replace := map[string]string{}
	for i, path := range slices.Sorted(maps.Keys(overlay)) {
		replace[path] = b.Scratch.Join(fmt.Sprint(i, "-", filepath.Base(path)))
		if err := os.WriteFile(replace[path], overlay[path], 0o666); err != nil {
			return nil, err
		}
	}
	text, err := json.Marshal(map[string]any{"Replace": replace})
	file := b.Scratch.Join("overlay.json")
	return []string{"-overlay=" + file}, errors.Join(err, os.WriteFile(file, text, 0o666))
}

// patchableToolchain returns the binary's workspace and its GOROOT. The go command
// refuses an overlay inside the module cache, which is where a downloaded toolchain
// lies. So such a one is reached through a link, and called directly.
func (b *Binary) patchableToolchain(ctx context.Context) (w gotool.Workspace, root string, err error) {
	w = b.Workspace
	root, err1 := w.Getenv(ctx, "GOROOT")
	modules, err2 := w.Getenv(ctx, "GOMODCACHE")
	if err := errors.Join(err1, err2); err != nil || !strings.HasPrefix(root, modules+string(filepath.Separator)) {
		return w, root, err
	}
	link := b.Scratch.Join("goroot")
	w.Program = filepath.Join(root, "bin", "go")
	w.Env = append(slices.Clip(w.Env), "GOROOT="+link, "GOTOOLCHAIN=local")
	return w, link, linkFolder(ctx, root, link)
}

// linkFolder makes a junction on Windows, where a symbolic link needs a privilege.
func linkFolder(ctx context.Context, target, link string) error {
	if runtime.GOOS != "windows" {
		return os.Symlink(target, link)
	}
	output, err := Run(ctx, Command{Args: []string{"cmd", "/c", "mklink", "/J", link, target}})
	return Explain(err, output)
}
