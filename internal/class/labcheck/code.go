package labcheck

import (
	"errors"
	"fmt"
	"go/ast"
	"go/build"
	"go/parser"
	"go/scanner"
	"go/token"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"example.com/dodbench/internal/class/lab"
	"example.com/dodbench/internal/testbin/gotool"
)

// What a lab may use. The rest reaches files, processes, the network or the
// benchmark's timer. This stops accidents and easy tricks; it is no sandbox.
var (
	allowedImports = strings.Fields(`bufio bytes cmp container/heap container/list container/ring context
		encoding encoding/base64 encoding/binary encoding/csv encoding/hex encoding/json errors fmt
		hash hash/adler32 hash/crc32 hash/crc64 hash/fnv hash/maphash index/suffixarray io iter log log/slog
		maps math math/big math/bits math/cmplx math/rand math/rand/v2 os reflect regexp runtime runtime/debug runtime/metrics
		slices sort strconv strings structs sync sync/atomic text/tabwriter time unicode unicode/utf16 unicode/utf8
		unique unsafe weak lab/rules`)
	allowedFromOS = []string{"Stdout", "Stderr", "Exit", "Getenv", "LookupEnv"}
	// The folders that the grader has its own of.
	reserved = []string{"grader", "harness", "original", "rules"}
)

// A codeReader collects the root package of a folder, and those that it imports.
type codeReader struct {
	dir         string
	releaseTags []string // of the toolchain that will build the code
	code        lab.Files
	seen        map[string]bool // folders
	files       *token.FileSet
}

// readCode returns the student's Go files that a release of Go builds. Tests are not among them.
func readCode(dir, goVersion string) (lab.Files, error) {
	r := codeReader{dir, releaseTags(goVersion), lab.Files{}, map[string]bool{}, token.NewFileSet()}
	if err := r.readPackage("."); err != nil {
		return nil, err
	}
	if len(r.code) == 0 {
		return nil, faultf(NoCompile, "the folder has no Go code; original/world.go is a copy of the world.go that it began with")
	}
	return r.code, nil
}

func (r *codeReader) readPackage(folder string) error {
	if r.seen[folder] {
		return nil
	}
	r.seen[folder] = true
	entries, err := os.ReadDir(filepath.Join(r.dir, folder))
	if err != nil {
		return err
	}
	for _, e := range entries {
		if !isSource(e) {
			continue
		}
		if err := r.readFile(path.Join(folder, e.Name())); err != nil {
			return err
		}
	}
	return nil
}

func isSource(e fs.DirEntry) bool {
	name := e.Name()
	return !e.IsDir() && strings.HasSuffix(name, ".go") && !strings.HasSuffix(name, "_test.go") && !strings.ContainsAny(name[:1], "._")
}

// changedRules has a note for each file in the student's rules that go test sees and the grader does not.
func changedRules(l lab.Lab, dir string) (notes []string) {
	entries, _ := os.ReadDir(filepath.Join(dir, "rules")) // the grader needs none of them
	given := l.Grader()
	for _, e := range entries {
		if !isSource(e) {
			continue
		}
		name := path.Join("rules", e.Name())
		if given[name] == "" {
			notes = append(notes, "Your "+name+" is left out, since the grader has its own rules. Put your code beside world.go.")
		} else if text, err := lab.ReadText(filepath.Join(dir, name)); err == nil && text != given[name] {
			notes = append(notes, "Your "+name+" differs from the grader's, which is the one that counts.")
		}
	}
	return notes
}

func (r *codeReader) readFile(name string) error {
	text, err := lab.ReadText(filepath.Join(r.dir, name))
	if err != nil || !r.isBuilt(name, text, gotool.Native) && !r.isBuilt(name, text, gotool.Wasm) {
		return err
	}
	r.code[name] = text
	file, err := parser.ParseFile(r.files, name, text, parser.ParseComments|parser.SkipObjectResolution)
	if err != nil {
		var messages strings.Builder
		scanner.PrintError(&messages, err)
		return compileFault(messages.String())
	}
	for _, group := range file.Comments {
		for _, c := range group.List {
			if strings.HasPrefix(c.Text, "//go:linkname") {
				return r.refuse(c, "//go:linkname")
			}
		}
	}
	for _, spec := range file.Imports {
		if err := r.readImport(file, spec); err != nil {
			return err
		}
	}
	return nil
}

// releaseTags returns the build tags from go1.1 up to a version, such as "go1.26.8".
func releaseTags(goVersion string) (tags []string) {
	var last int
	if _, err := fmt.Sscanf(strings.TrimPrefix(goVersion, "devel "), "go1.%d", &last); err != nil {
		return build.Default.ReleaseTags // a toolchain with a name of its own
	}
	for minor := 1; minor <= last; minor++ {
		tags = append(tags, fmt.Sprint("go1.", minor))
	}
	return tags
}

// isBuilt leaves a malformed constraint to the compiler.
func (r *codeReader) isBuilt(name, text string, target gotool.Target) bool {
	ctx := build.Context{GOOS: target.OS, GOARCH: target.Arch, Compiler: "gc", ReleaseTags: r.releaseTags}
	ctx.OpenFile = func(string) (io.ReadCloser, error) { return io.NopCloser(strings.NewReader(text)), nil }
	match, err := ctx.MatchFile(".", path.Base(name))
	return match || err != nil
}

func (r *codeReader) readImport(file *ast.File, spec *ast.ImportSpec) error {
	imported, _ := strconv.Unquote(spec.Path.Value) // it has been parsed
	if imported == "os" {
		return r.checkUseOfOS(file, spec)
	}
	if slices.Contains(allowedImports, imported) {
		return nil
	}
	folder, own := strings.CutPrefix(imported, lab.Module+"/")
	top, _, _ := strings.Cut(folder, "/")
	if !own || !fs.ValidPath(folder) || !filepath.IsLocal(folder) || slices.Contains(reserved, strings.ToLower(top)) {
		return r.refuse(spec, "the package "+spec.Path.Value)
	}
	err := r.readPackage(folder)
	if errors.Is(err, fs.ErrNotExist) {
		return compileFault(r.files.Position(spec.Pos()).String() + ": there is no folder " + folder)
	}
	return err
}

func (r *codeReader) checkUseOfOS(file *ast.File, spec *ast.ImportSpec) error {
	name := "os"
	if spec.Name != nil {
		name = spec.Name.Name
	}
	if name == "." {
		return r.refuse(spec, "a dot import of os")
	}
	for node := range ast.Preorder(file) {
		if sel, ok := node.(*ast.SelectorExpr); ok && !slices.Contains(allowedFromOS, sel.Sel.Name) {
			if id, ok := sel.X.(*ast.Ident); ok && id.Name == name {
				return r.refuse(sel, "os."+sel.Sel.Name)
			}
		}
	}
	return nil
}

func (r *codeReader) refuse(at ast.Node, what string) error {
	p := r.files.Position(at.Pos())
	return faultf(Refused, "%s:%d uses %s, which a lab may not\n"+
		`Your code may import "lab/rules", folders of your own as "lab/NAME", and the standard packages that compute or print.`+
		"\nA file whose name ends in _test.go is not graded, and may use anything.",
		p.Filename, p.Line, what)
}
