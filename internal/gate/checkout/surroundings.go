package checkout

import (
	"bytes"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"go/version"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"

	"example.com/dodbench/internal/testbin/gotool"
)

// stampFile is a header that nothing includes. It is part of its package's key in the build cache.
const stampFile = "dodbench_stamp.h"

// prepareBuilds mends two things that building with -trimpath does.
//
// The build cache knows a package by the files in its own folder, and no longer by the folder.
// So after a change to a header elsewhere, one side would get the other's code. Each package
// that can include a file gets a stamp of all the files that it might.
//
// And runtime.Caller names a file by its module, which makes a relative path. A link
// beside the tests lets that path lead to the module's folder.
func (c *Copy) prepareBuilds(ignored []string) error {
	names, err := c.files()
	if err != nil {
		return err
	}
	stamp, including, testing := sha256.New(), map[string]bool{}, map[string]bool{}
	var asksCaller bool
	for _, name := range names {
		data, err := c.read(name)
		if err != nil {
			return err
		}
		dir := filepath.Dir(filepath.Join(c.Root, name))
		including[dir] = including[dir] || isIncluding(name, data)
		testing[dir] = testing[dir] || strings.HasSuffix(name, "_test.go") && bytes.Contains(data, []byte("func Benchmark"))
		switch filepath.Ext(name) {
		case ".go":
			asksCaller = asksCaller || bytes.Contains(data, []byte("runtime.Caller"))
		case ".md", ".work": // the second holds the copy's own paths
		default:
			fmt.Fprintf(stamp, "%s %x\n", name, sha256.Sum256(data))
		}
	}
	for dir := range including {
		if including[dir] && !isTestData(dir[len(c.Root):]) {
			err = errors.Join(err, replaceFile(filepath.Join(dir, stampFile), fmt.Appendf(nil, "// %x\n", stamp.Sum(nil))))
		}
		if testing[dir] && asksCaller {
			c.linkModule(dir, ignored)
		}
	}
	return err
}

func isTestData(dir string) bool {
	return slices.Contains(strings.Split(filepath.ToSlash(dir), "/"), "testdata")
}

// isIncluding reports whether a file makes its package one of cgo or assembly.
func isIncluding(name string, data []byte) bool {
	kind := filepath.Ext(name)
	return kind == ".s" || kind == ".go" && importsC(data)
}

func canInclude(path string) bool {
	data, _ := os.ReadFile(path) // the build reports a file that cannot be read
	return isIncluding(path, data)
}

// linkModule lets the path of dir's module, seen from dir, lead to the module's folder. If
// the name is taken or links are not allowed, a benchmark that needs it fails and says so.
func (c *Copy) linkModule(dir string, ignored []string) {
	goMod := (&Copy{Root: c.Root, Dir: dir}).nearest("go.mod")
	data, _ := os.ReadFile(goMod)
	module := filepath.FromSlash(modfile.ModulePath(data))
	if !filepath.IsLocal(module) {
		return
	}
	link := filepath.Join(dir, module)
	if slices.Contains(ignored, link[len(c.Root)+1:]) {
		_ = os.Remove(link) // go build has written the module's program there
	}
	target, _ := filepath.Rel(filepath.Dir(link), filepath.Dir(goMod))
	if first, _, _ := strings.Cut(module, string(filepath.Separator)); !exists(filepath.Join(dir, first)) {
		_, _ = os.MkdirAll(filepath.Dir(link), 0o777), os.Symlink(target, link)
	}
}

// shareToolchain has both sides built by the newer of their toolchains, which can build either.
// Counts of two toolchains differ in every benchmark, and would hide what the code did.
func (s *Sides) shareToolchain(ctx context.Context) {
	of := func(c *Copy) string {
		name, _ := gotool.Workspace{WorkDir: c.Dir, Env: c.Env}.Getenv(ctx, "GOVERSION") // the build reports an error
		name, _, _ = strings.Cut(name, " ")
		return name
	}
	older, newer := of(s.Base), of(s.Tree)
	shared := slices.MaxFunc([]string{newer, older}, version.Compare)
	if older == newer || newer == "" || !version.IsValid(shared) {
		return
	}
	for _, c := range []*Copy{s.Base, s.Tree} {
		c.Env = append(c.Env, "GOTOOLCHAIN="+shared)
	}
	s.notes = append(s.notes, fmt.Sprintf("The sides ask for different toolchains, and both were built with %s. "+
		"To judge the toolchain itself, save the results of each and compare those.", shared))
}

// markTop makes the copy an empty repository, for a benchmark that asks git for the top folder.
func (c *Copy) markTop(ctx context.Context) error {
	_, err := git(ctx, c.Root, nil, "init", "--quiet", "--template=")
	return err
}
