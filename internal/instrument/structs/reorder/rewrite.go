package reorder

import (
	"bytes"
	"fmt"
	"go/ast"
	"go/format"
	"go/parser"
	"go/token"
	"go/types"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"

	"golang.org/x/tools/go/packages"

	"example.com/dodbench/internal/instrument/structs"
)

// An edit replaces the text from a site up to an offset.
type edit struct {
	end  int
	text func(old string) (string, error)
}

func replacement(text string) func(string) (string, error) {
	return func(string) (string, error) { return text, nil }
}

// rewrite edits the moved structs and their unkeyed literals. A file that is in several builds has its edits once.
func (c *change) rewrite() (*Patch, error) {
	edits, literals := map[site]edit{}, map[site]bool{}
	rearrange := func(old string) (string, error) { return structs.Rearrange(old, c.order) }
	for _, b := range c.builds {
		for _, node := range b.movedNodes() {
			edits[b.site(node.Pos())] = edit{b.site(node.End()).offset, rearrange}
			b.warnOf(node)
		}
		for p, literal := range nodes[*ast.CompositeLit](slices.Concat(b.own, b.broken)) {
			s := structOf(p.TypesInfo.TypeOf(literal))
			if b.isMoved(s) && len(literal.Elts) == s.NumFields() && isUnkeyed(literal) {
				if refusal := b.addKeys(p, literal, s, edits); refusal != nil {
					return nil, refusal
				}
				literals[b.site(literal.Lbrace)] = true
			}
		}
	}
	byFile := map[string]map[int]edit{}
	for at, e := range edits {
		if byFile[at.file] == nil {
			byFile[at.file] = map[int]edit{}
		}
		byFile[at.file][at.offset] = e
	}
	patch := &Patch{Root: c.pkg.ModuleDir, Literals: len(literals), Caveats: c.caveats}
	for _, path := range slices.Sorted(maps.Keys(byFile)) {
		file, err := c.edited(path, byFile[path])
		if err != nil {
			return nil, err
		}
		patch.Files = append(patch.Files, file)
		for !isWithin(patch.Root, path) && patch.Root != filepath.Dir(patch.Root) { // another module of the workspace
			patch.Root = filepath.Dir(patch.Root)
		}
	}
	return patch, nil
}

func (b *build) warnOf(node movedNode) {
	if b.site(node.Pos()) != (site{b.subject.Path, b.subject.Offset}) {
		b.warn("The struct at %s gets the same order, since it can stand for %s.", b.place(node.Pos()), b.subject.Name)
	}
	for f := range node.fields.Fields() {
		if f.Name() == "_" && b.sizeOf(f.Type()) > 0 {
			b.warn("The blank field at %s may be there to keep two cores apart, which the simulator cannot see.",
				b.place(f.Pos()))
		}
	}
}

func isUnkeyed(literal *ast.CompositeLit) bool {
	_, keyed := literal.Elts[0].(*ast.KeyValueExpr)
	return !keyed
}

var leadingComma = regexp.MustCompile(`^[ \t]*,`)

// addKeys names the field of each element. A blank field has no key, and so its element goes.
func (b *build) addKeys(p *packages.Package, literal *ast.CompositeLit, s *types.Struct, edits map[site]edit) *Refusal {
	for i, element := range literal.Elts {
		at, name := b.site(element.Pos()), s.Field(i).Name()
		if name != "_" {
			edits[at] = edit{at.offset, replacement(name + ": ")}
			continue
		}
		if !isInert(p.TypesInfo, element) {
			return b.refuse(element.Pos(), "a literal computes a value for a blank field, which no key can name")
		}
		next := literal.Rbrace
		if i+1 < len(literal.Elts) {
			next = literal.Elts[i+1].Pos()
		}
		length := b.site(element.End()).offset - at.offset
		edits[at] = edit{b.site(next).offset, func(old string) (string, error) {
			return leadingComma.ReplaceAllString(old[length:], ""), nil
		}}
	}
	return nil
}

// isInert reports whether nothing is lost if an expression is not evaluated.
func isInert(info *types.Info, e ast.Expr) bool {
	switch e := ast.Unparen(e).(type) {
	case *ast.Ident:
		return true
	case *ast.CompositeLit:
		return !slices.ContainsFunc(e.Elts, func(element ast.Expr) bool { return !isInert(info, element) })
	}
	return info.Types[e].Value != nil
}

// edited applies edits by their offsets.
func (c *change) edited(path string, edits map[int]edit) (File, error) {
	before, err := os.ReadFile(path)
	if err != nil {
		return File{}, err
	}
	if filepath.Ext(path) != ".go" { // what cgo has made of a file is in the build cache
		return File{}, &Refusal{Reason: "a file that uses cgo would have to change, and C code may rely on its layout"}
	}
	header, _ := parser.ParseFile(token.NewFileSet(), path, before, parser.PackageClauseOnly|parser.ParseComments)
	if ast.IsGenerated(header) {
		return File{}, &Refusal{c.shown(path), "a generated file would have to change; change what generates it"}
	}
	var after []byte
	done := 0
	for _, offset := range slices.Sorted(maps.Keys(edits)) {
		e := edits[offset]
		if offset < done || e.end > len(before) {
			return File{}, fmt.Errorf("%s has changed since it was read", c.shown(path))
		}
		text, err := e.text(string(before[offset:e.end]))
		if err != nil {
			return File{}, fmt.Errorf("%s: %w", c.shown(path), err)
		}
		after, done = append(append(after, before[done:offset]...), text...), e.end
	}
	after = append(after, before[done:]...)
	// Formatting a file that was not formatted would bury the change.
	if bytes.Equal(gofmt(before), before) {
		if formatted := gofmt(after); formatted != nil {
			after = formatted
		}
	}
	return File{path, before, after}, nil
}

// gofmt keeps the carriage returns of a file that has them. It returns nil for one that does not parse.
func gofmt(text []byte) []byte {
	formatted, _ := format.Source(text)
	if crlf := []byte("\r\n"); bytes.Contains(text, crlf) {
		return bytes.ReplaceAll(formatted, crlf[1:], crlf)
	}
	return formatted
}
