package main

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"example.com/dodbench/internal/cli/release"
	"example.com/dodbench/internal/plumbing/scratch"
	"example.com/dodbench/internal/testbin/gotool"
)

const commands = "./cmd/..."

// builder makes programs that run on any processor of their architecture.
var builder = gotool.Workspace{Env: []string{"GOAMD64=v1", "GOARM64=v8.0"}}

// contents returns the commands, the notices that go with them, and the manual.
func contents(ctx context.Context, info release.Info, target gotool.Target) (files []file, err error) {
	ctx = gotool.Isolated(ctx)
	bin, err := scratch.New()
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, bin.Close()) }()
	if _, err := builder.Go(ctx, target, "build", "-trimpath", "-ldflags=-s -w "+info.LinkerFlags(), "-o", bin.Path, commands); err != nil {
		return nil, err
	}
	programs, err1 := readFiles(bin.Path, 0o755, ".")
	manual, err2 := readFiles(".", 0o644, "LICENSE", "README.md", "CHANGELOG.md", "docs", "results/reference")
	text, err3 := notices(ctx, target)
	return slices.Concat(programs, manual, []file{{"NOTICES.txt", 0o644, text}}), errors.Join(err1, err2, err3)
}

// readFiles returns the files at or below some paths in dir, in a fixed order, without hidden ones.
func readFiles(dir string, mode fs.FileMode, paths ...string) (files []file, err error) {
	for _, path := range paths {
		err = errors.Join(err, fs.WalkDir(os.DirFS(dir), path, func(name string, entry fs.DirEntry, err error) error {
			if err != nil || entry.IsDir() || entry.Name()[0] == '.' {
				return err
			}
			data, err := os.ReadFile(filepath.Join(dir, name))
			files = append(files, file{name, mode, data})
			return err
		}))
	}
	return files, err
}

var licenseFile = regexp.MustCompile(`(?i)^(licenses/.*|(licen[cs]e|copying|notice|patents)([-_][\w-]*)?(\.txt|\.md)?)$`)

func licensesIn(dir string) []string {
	here, _ := fs.Glob(os.DirFS(dir), "*")
	below, _ := fs.Glob(os.DirFS(dir), "licenses/*")
	return slices.DeleteFunc(append(here, below...), func(name string) bool { return !licenseFile.MatchString(name) })
}

// preamble has the credit that the FreeType License asks for.
const preamble = `The commands of dodbench contain the following software, under these terms.
They are based in part on the work of the FreeType Team, used under the FreeType License.
`

// notices returns the license files of Go and of every linked module: those in the
// folder of a linked package, or above it.
func notices(ctx context.Context, target gotool.Target) ([]byte, error) {
	const format = `{{if .Standard}}Go	{{.Root}}	{{.Root}}{{else if not .Module.Main}}{{.Module}}	{{.Module.Dir}}	{{.Dir}}{{end}}`
	packages, err := builder.Go(ctx, target, "list", "-deps", "-f", format, commands)
	if err != nil {
		return nil, err
	}
	paths := map[string]string{} // by heading
	for line := range strings.Lines(string(packages)) {
		fields := strings.Split(strings.TrimRight(line, "\r\n"), "\t")
		owner, root, found := fields[0], fields[1], false
		for dir := fields[2]; strings.HasPrefix(dir, root); dir = filepath.Dir(dir) {
			for _, name := range licensesIn(dir) {
				path := filepath.Join(dir, name)
				paths[owner+": "+filepath.ToSlash(path[len(root)+1:])], found = path, true
			}
		}
		if !found {
			return nil, fmt.Errorf("%s has no license file in %s, and its notice has to go into the archive", owner, root)
		}
	}
	text := []byte(preamble)
	for _, heading := range slices.Sorted(maps.Keys(paths)) {
		license, err := os.ReadFile(paths[heading])
		if err != nil {
			return nil, err
		}
		text = fmt.Appendf(text, "\n\n==== %s\n\n%s", heading, license)
	}
	return text, nil
}
