package suitesource

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"

	"golang.org/x/mod/modfile"

	"example.com/dodbench/internal/cli/release"
	"example.com/dodbench/internal/plumbing/child"
	"example.com/dodbench/internal/plumbing/scratch"
	"example.com/dodbench/internal/testbin/gotool"
)

// A Source is the suite in a folder where the go command can build it. Its
// benchmarks need no other module. The caller closes it.
type Source struct {
	Benchmarks gotool.Package
	// Embedded is true for the copy that this program carries, and false for a checkout.
	Embedded bool

	temporary *scratch.Dir // nil if the cache folder will do
}

// Checkout returns the top folder of the suite if dir is in it, and otherwise "".
func Checkout(dir string) string {
	for dir, _ = filepath.Abs(dir); ; dir = filepath.Dir(dir) {
		text, err := os.ReadFile(filepath.Join(dir, "go.mod"))
		switch {
		case modfile.ModulePath(text) == Module:
			return dir
		case err == nil || dir == filepath.Dir(dir):
			return ""
		}
	}
}

// Find returns the checkout that dir is in, or else the result of [Unpack].
func Find(ctx context.Context, dir string) (*Source, error) {
	root := Checkout(dir)
	if root == "" {
		return Unpack(ctx)
	}
	pkgs, err := gotool.Packages(ctx, root, "", Benchmarks)
	if err != nil {
		return nil, err
	}
	return &Source{Benchmarks: pkgs[0]}, nil
}

// Unpack returns the embedded source, in the user's cache folder or, if that
// cannot be written, in a temporary one.
func Unpack(ctx context.Context) (*Source, error) {
	s := &Source{Embedded: true}
	if err := s.unpack(ctx); err != nil {
		return nil, errors.Join(err, s.Close())
	}
	return s, nil
}

func (s *Source) unpack(ctx context.Context) error {
	// No value is empty, because the go command would then take what go env -w has stored.
	w := gotool.Workspace{Env: []string{"GOWORK=off", "GO111MODULE=on"}}
	files, err := buildable(Files())
	if err != nil {
		return err
	}
	if w.WorkDir, err = files.keepInCache(ctx); err != nil {
		if s.temporary, err = scratch.New(); err == nil {
			w.WorkDir = s.temporary.Join("source")
			err = files.write(w.WorkDir)
		}
		if err != nil {
			return fmt.Errorf("the suite's source fits neither in the cache folder nor in a temporary one: %w", err)
		}
		if os.Getenv("GOCACHE") == "" { // by default it is in the folder that has just failed
			w.Env = append(w.Env, "GOCACHE="+s.temporary.Join("go-build"))
		}
	}
	flags, err := w.Getenv(ctx, "GOFLAGS")
	if err != nil {
		return err
	}
	w.Env = append(w.Env, "GOFLAGS="+compilerFlags(flags))
	pkgs, err := w.Packages(ctx, Benchmarks)
	if err == nil {
		s.Benchmarks = pkgs[0]
	}
	return err
}

var compilerFlag = regexp.MustCompile(`^['"]?--?(tags|gcflags|asmflags)=`)

// compilerFlags keeps those of the user's GOFLAGS that choose the code to measure,
// which a run records. The others, such as -mod=vendor, are meant for other modules.
func compilerFlags(goflags string) string {
	kept := []string{"-buildvcs=false"}
	for _, flag := range gotool.SplitFlags(goflags) {
		if compilerFlag.MatchString(flag) {
			kept = append(kept, flag)
		}
	}
	return strings.Join(kept, " ")
}

// String names the source in a sentence.
func (s *Source) String() string {
	if s.Embedded {
		return "the built-in source, unpacked in " + s.Benchmarks.ModuleDir
	}
	return "the checkout in " + s.Benchmarks.ModuleDir
}

// Installed returns the path of one of the suite's commands if it lies beside this
// program and was built from this very source, and otherwise "".
func (s *Source) Installed(ctx context.Context, name string) string {
	self, err := os.Executable()
	if err == nil {
		self, err = filepath.EvalSymlinks(self)
	}
	ours := release.Current()
	if err != nil || !s.Embedded || !ours.Exact() {
		return ""
	}
	path, err := exec.LookPath(filepath.Join(filepath.Dir(self), name))
	if err != nil {
		return ""
	}
	if out, _ := child.Command(ctx, path, "--version").Output(); string(out) != fmt.Sprintln(name, ours) {
		return ""
	}
	return path
}

// Close removes what was temporary.
func (s *Source) Close() error { return s.temporary.Close() }
