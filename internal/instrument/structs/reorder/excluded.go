package reorder

import (
	"context"
	"errors"
	"fmt"
	"go/ast"
	gobuild "go/build"
	"go/build/constraint"
	"go/parser"
	"go/token"
	"go/types"
	"go/version"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/tools/go/packages"

	"example.com/dodbench/internal/testbin/gotool"
)

// mostBuilds bounds the time and the memory, for a module with files for every platform.
const mostBuilds = 16

// loadBuilds loads this machine's build, and as many more as it takes to cover each file that may use the struct.
func (c *change) loadBuilds(ctx context.Context) error {
	env, err := c.pkg.Go(ctx, gotool.Native, "env", "GOVERSION", "GOROOT", "GOMODCACHE")
	if err != nil {
		return err
	}
	values := strings.Split(strings.TrimSpace(string(env)), "\n")
	release := minorOf(values[0])
	c.foreign = slices.DeleteFunc(values[1:], func(dir string) bool { return isWithin(dir, c.subject.Path) })

	var left []*sourceFile
	for next := (&setting{target: gotool.Native, tags: c.pkg.Tags}); next != nil; {
		b, err := c.load(ctx, *next, nil)
		if err != nil {
			return err
		}
		if c.builds = append(c.builds, b); len(c.builds) == 1 {
			if left, err = b.allFiles(); err != nil {
				return err
			}
		}
		b.flow = newFlow(b)
		c.findTwins()
		names := c.holders()
		if refusal := c.checkReadable(left, names); refusal != nil {
			return refusal
		}
		if next, err = c.nextSetting(left, names, release); err != nil {
			return err
		}
	}
	if len(c.builds[0].movedNodes()) == 0 {
		return &Refusal{c.subject.File, "it is declared only for the simulator's WebAssembly, and not for this machine"}
	}
	return nil
}

// A sourceFile is a Go file of the user, whatever its build constraints say.
type sourceFile struct {
	path    string
	syntax  *ast.File
	names   map[string]bool // its identifiers, and "any" for an interface
	imports []string
	tags    []string // that its constraint names
	tried   bool     // it has had a build made for it
}

// allFiles walks the modules, since the go command does not list a folder of which it builds nothing.
func (b *build) allFiles() (files []*sourceFile, err error) {
	for _, module := range b.modules() {
		err = errors.Join(err, filepath.WalkDir(module.Dir, func(path string, entry fs.DirEntry, err error) error {
			if err != nil || path == module.Dir {
				return err
			}
			name := entry.Name()
			_, noModule := os.Stat(filepath.Join(path, "go.mod"))
			switch hidden := name[0] == '.' || name[0] == '_'; {
			case entry.IsDir() && (hidden || name == "testdata" || name == "vendor" || noModule == nil):
				return fs.SkipDir
			case !entry.IsDir() && !hidden && filepath.Ext(name) == ".go":
				files = append(files, readSource(path))
			}
			return nil
		}))
	}
	return files, err
}

func (b *build) modules() (modules []*packages.Module) {
	for _, p := range slices.Concat(b.own, b.broken) {
		isIts := func(m *packages.Module) bool { return m.Dir == p.Module.Dir }
		if p.Module != nil && !slices.ContainsFunc(modules, isIts) {
			modules = append(modules, p.Module)
		}
	}
	return modules
}

// readSource takes what it can from a file that does not parse.
func readSource(path string) *sourceFile {
	text, _ := os.ReadFile(path)
	f := &sourceFile{path: path, names: map[string]bool{}}
	f.syntax, _ = parser.ParseFile(token.NewFileSet(), "", string(text), withComments)
	for node := range ast.Preorder(f.syntax) {
		switch node := node.(type) {
		case *ast.Ident:
			f.names[node.Name] = true
		case *ast.InterfaceType:
			f.names["any"] = true
		case *ast.ImportSpec:
			imported, _ := strconv.Unquote(node.Path.Value)
			f.imports = append(f.imports, imported)
		}
	}
	for _, group := range f.syntax.Comments {
		for _, comment := range group.List {
			if expr, err := constraint.Parse(comment.Text); err == nil && comment.Pos() < f.syntax.Package {
				expr.Eval(func(tag string) bool { f.tags = append(f.tags, tag); return true }) // it visits them all
			}
		}
	}
	return f
}

// holders returns the names through which code can get at a moved struct.
func (c *change) holders() map[string]bool {
	names := map[string]bool{c.subject.Name: true}
	for _, b := range c.builds {
		names["any"] = names["any"] || b.sees(anyCode, types.Universe.Lookup("any").Type()) != unseen
		for _, p := range b.own {
			for _, object := range p.TypesInfo.Defs {
				if object == nil || names[object.Name()] || object.Name() == "_" {
					continue
				}
				isLocal := object.Parent() != nil && object.Parent() != p.Types.Scope()
				if !isLocal && b.sees(anyCode, object.Type()) != unseen {
					names[object.Name()] = true
				}
			}
		}
	}
	return names
}

func (c *change) mayUse(f *sourceFile, holders map[string]bool) bool {
	// A helper that is handed the address of a field needs no name of the struct.
	isLowLevel := slices.Contains(f.imports, "unsafe") || slices.Contains(f.imports, "sync/atomic")
	return isLowLevel && c.isBeside(f) ||
		slices.ContainsFunc(slices.Collect(maps.Keys(f.names)), func(name string) bool { return holders[name] })
}

func (c *change) isBeside(f *sourceFile) bool {
	return filepath.Dir(f.path) == filepath.Dir(c.subject.Path)
}

// checkReadable refuses if a file that may use the struct can be neither checked nor mended.
func (c *change) checkReadable(files []*sourceFile, holders map[string]bool) *Refusal {
	for _, f := range files {
		isRelated := c.isBeside(f) || slices.Contains(f.imports, c.subject.Package)
		if isRelated && slices.Contains(f.imports, "C") && f.names[c.subject.Name] {
			return &Refusal{c.shown(f.path), "a file that uses cgo names it, and C code may rely on its layout"}
		}
	}
	for _, b := range c.builds {
		for _, p := range b.broken {
			for _, f := range files {
				if !slices.Contains(p.GoFiles, f.path) || !c.mayUse(f, holders) || !dependsOn(p, c.subject.Package) {
					continue
				}
				// A folder of examples, each with its own main, is no reason to refuse.
				if p.PkgPath == c.subject.Package || slices.ContainsFunc(f.imports, canSeeOrder) {
					return b.refuseBroken(p, "may use it, and cannot be checked because it does not compile")
				}
				c.warn("%s does not compile as a package. Its literals are mended, and nothing else in it was checked.",
					p.PkgPath)
			}
		}
	}
	return nil
}

func dependsOn(p *packages.Package, importPath string) bool {
	for dependency := range packages.Postorder([]*packages.Package{p}) {
		if dependency.PkgPath == importPath {
			return true
		}
	}
	return false
}

// nextSetting returns one for a file that may use the struct and is in no build yet, or nil.
func (c *change) nextSetting(files []*sourceFile, holders map[string]bool, release int) (*setting, error) {
	covered := map[string]bool{}
	for _, b := range c.builds {
		for _, p := range slices.Concat(b.own, b.broken) {
			for _, file := range p.GoFiles {
				covered[file] = true
			}
		}
	}
	for _, f := range files {
		if covered[f.path] || !c.mayUse(f, holders) {
			continue
		}
		s := c.settingFor(f, release)
		switch {
		case s == nil && !c.isForAnotherRelease(f, release):
			continue // it is never built with the struct
		case s == nil:
			return nil, &Refusal{c.shown(f.path), "a file for another release of Go may use it, and cannot be checked"}
		case f.tried || len(c.builds) == mostBuilds:
			return nil, &Refusal{c.shown(f.path), "a file for another build may use it, and could not be checked"}
		}
		f.tried = true
		return s, nil
	}
	return nil, nil
}

// targets has each system and each processor once.
var targets = strings.Fields(`linux/amd64 darwin/arm64 windows/amd64 linux/arm64 linux/386 linux/arm darwin/amd64
	windows/arm64 windows/386 js/wasm wasip1/wasm freebsd/amd64 netbsd/amd64 openbsd/amd64 dragonfly/amd64
	solaris/amd64 illumos/amd64 plan9/amd64 aix/ppc64 android/arm64 ios/arm64 linux/loong64 linux/mips linux/mipsle
	linux/mips64 linux/mips64le linux/ppc64 linux/ppc64le linux/riscv64 linux/s390x`)

// settingFor returns a setting under which a release of Go builds a file, or nil.
func (c *change) settingFor(f *sourceFile, release int) *setting {
	if slices.Contains(f.tags, "ignore") && f.syntax.Name.Name == "main" {
		return &setting{target: gotool.Native, tags: c.pkg.Tags, program: f.path}
	}
	const mostTags = 8
	free := slices.DeleteFunc(slices.Compact(slices.Sorted(slices.Values(f.tags))), isReserved)
	free = free[:min(len(free), mostTags)]
	given := strings.FieldsFunc(c.pkg.Tags, func(r rune) bool { return r == ',' })
	given = slices.DeleteFunc(given, func(tag string) bool { return slices.Contains(free, tag) })
	for _, target := range slices.Concat([]string{gotool.Native.OS + "/" + gotool.Native.Arch}, targets) {
		for subset := range 1 << len(free) {
			tags := slices.Clone(given)
			for i, tag := range free {
				if subset>>i&1 == 1 {
					tags = append(tags, tag)
				}
			}
			for _, cgo := range []bool{slices.Contains(f.imports, "C"), true} {
				s := setting{tags: strings.Join(tags, ","), cgo: cgo}
				if s.target.OS, s.target.Arch, _ = strings.Cut(target, "/"); s.builds(f.path, release) {
					return &s
				}
			}
		}
	}
	return nil
}

// isReserved reports whether a tag is not the user's to set.
func isReserved(tag string) bool {
	return version.IsValid(tag) || slices.Contains([]string{"ignore", "cgo", "unix", "gc"}, tag) ||
		slices.ContainsFunc(targets, func(t string) bool { return slices.Contains(strings.Split(t, "/"), tag) })
}

func (s setting) builds(file string, release int) bool {
	rules := gobuild.Context{
		GOOS: s.target.OS, GOARCH: s.target.Arch, Compiler: "gc",
		CgoEnabled: s.cgo, BuildTags: strings.Split(s.tags, ","),
	}
	for minor := range release {
		rules.ReleaseTags = append(rules.ReleaseTags, fmt.Sprint("go1.", minor+1))
	}
	match, _ := rules.MatchFile(filepath.Split(file))
	return match
}

// isForAnotherRelease reports whether any release that the module allows builds a file together with the struct.
func (c *change) isForAnotherRelease(f *sourceFile, release int) bool {
	const yearsAhead = 5
	oldest := release
	for _, module := range c.builds[0].modules() {
		oldest = min(oldest, minorOf("go"+module.GoVersion))
	}
	for other := oldest; other <= release+2*yearsAhead; other++ {
		if s := c.settingFor(f, other); s != nil && s.builds(c.subject.Path, other) {
			return true
		}
	}
	return false
}

// minorOf returns 26 for "go1.26.8".
func minorOf(release string) (minor int) {
	_, after, _ := strings.Cut(release, "go1.")
	_, _ = fmt.Sscanf(after, "%d", &minor) // a module that names no release allows them all
	return minor
}
