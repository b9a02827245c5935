package reorder

import (
	"cmp"
	"context"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"iter"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/tools/go/packages"

	"example.com/dodbench/internal/instrument/structs"
	"example.com/dodbench/internal/testbin/gotool"
)

const withComments = parser.ParseComments | parser.SkipObjectResolution

// A setting selects the files of a build.
type setting struct {
	target  gotool.Target
	tags    string
	cgo     bool   // is switched on, whatever the default
	program string // a file that is a program by itself, in place of all packages
}

// A build is the user's packages under one setting.
type build struct {
	*change
	setting
	files    *token.FileSet
	packages map[string]*packages.Package // with their dependencies, by import path
	own      []*packages.Package          // those of the user that compile; one with tests is there twice
	broken   []*packages.Package          // the user's others
	// firstFields stand for the moved structs: a field keeps its position in every instance and definition.
	firstFields map[token.Pos]bool
	deadEnds    map[deadEnd]bool
	*flow
}

// load type-checks from source, which is faster than compiling for another platform. Some files have other texts.
func (c *change) load(ctx context.Context, s setting, overlay map[string][]byte) (*build, error) {
	workspace := c.pkg.Workspace
	workspace.Tags = s.tags
	config := structs.Config(ctx, workspace, s.target)
	config.Mode |= packages.LoadAllSyntax
	config.Fset = token.NewFileSet()
	if s.cgo {
		config.Env = append(config.Env, "CGO_ENABLED=1")
	}
	config.ParseFile = func(files *token.FileSet, name string, text []byte) (*ast.File, error) {
		if slices.ContainsFunc(c.foreign, func(dir string) bool { return isWithin(dir, name) }) {
			return parseWithoutBodies(files, name, text)
		}
		if patched, ok := overlay[name]; ok {
			text = patched
		}
		return parser.ParseFile(files, name, text, withComments)
	}
	roots, err := packages.Load(config, cmp.Or(s.program, "work"))
	if err != nil {
		return nil, fmt.Errorf("reading the module's source: %w", cmp.Or(ctx.Err(), err))
	}
	b := &build{change: c, setting: s, files: config.Fset, packages: map[string]*packages.Package{}}
	for p := range packages.Postorder(roots) {
		b.packages[p.PkgPath] = p
		isUsers := p.Module != nil && p.Module.Main || p.PkgPath == "command-line-arguments"
		switch isTestMain := p.Name == "main" && strings.HasSuffix(p.ID, ".test"); {
		case !isUsers || isTestMain:
		case len(p.Errors) > 0:
			b.broken = append(b.broken, p)
		default:
			b.own = append(b.own, p)
		}
	}
	return b, nil
}

// parseWithoutBodies saves most of the time that a dependency takes. The errors that follow from it are ignored.
func parseWithoutBodies(files *token.FileSet, name string, text []byte) (*ast.File, error) {
	file, err := parser.ParseFile(files, name, text, parser.SkipObjectResolution)
	for _, declaration := range file.Decls {
		if function, ok := declaration.(*ast.FuncDecl); ok {
			function.Body = nil
		}
	}
	return file, err
}

func isWithin(dir, file string) bool {
	relative, err := filepath.Rel(dir, file)
	return err == nil && filepath.IsLocal(relative)
}

// nodes yields all syntax of one kind in some packages.
func nodes[N ast.Node](pkgs []*packages.Package) iter.Seq2[*packages.Package, N] {
	return func(yield func(*packages.Package, N) bool) {
		for _, p := range pkgs {
			for _, file := range p.Syntax {
				for node := range ast.Preorder(file) {
					if n, ok := node.(N); ok && !yield(p, n) {
						return
					}
				}
			}
		}
	}
}

func (b *build) site(at token.Pos) site {
	p := b.files.PositionFor(at, false)
	return site{p.Filename, p.Offset}
}

func (b *build) isInTest(at token.Pos) bool {
	return strings.HasSuffix(b.files.Position(at).Filename, "_test.go")
}

// checkCompiles catches what the rest overlooks, such as an assertion of the struct's size.
func (b *build) checkCompiles(ctx context.Context, overlay map[string][]byte) error {
	after, err := b.load(ctx, b.setting, overlay)
	if err != nil {
		return err
	}
	for _, p := range after.broken {
		if slices.ContainsFunc(b.own, func(before *packages.Package) bool { return before.ID == p.ID }) {
			return b.refuseBroken(p, "would no longer compile")
		}
	}
	return nil
}

func (b *build) refuseBroken(p *packages.Package, state string) *Refusal {
	if b.target != gotool.Native {
		state += " for " + b.target.OS + "/" + b.target.Arch
	}
	if b.tags != "" {
		state += " with the tags " + b.tags
	}
	first := p.Errors[0]
	refusal := &Refusal{Reason: fmt.Sprintf("%s %s: %s", p.PkgPath, state, first.Msg)}
	if first.Pos != "" {
		refusal.Place = b.shown(first.Pos)
	}
	return refusal
}
