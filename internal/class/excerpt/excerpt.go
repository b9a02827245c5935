// Package excerpt quotes declarations from Go source, so that what a page shows
// cannot drift from the code. A name or a text that is not there is an error.
package excerpt

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"slices"
	"strings"

	"example.com/dodbench/internal/plumbing/uncomment"
)

// An Excerpt is the code of one declaration. It has no comments, which would
// crowd a slide, except for the output of an Example function. Its methods return
// changed copies.
type Excerpt struct {
	File, Name string
	Line       int // of the file, where it starts
	lines      []line
}

type line struct {
	text        string
	marked, gap bool
}

// Find returns a function, a method such as "fleet.Tick", or a type.
func Find(files fs.FS, file, name string) (Excerpt, error) {
	data, err := fs.ReadFile(files, file)
	if err != nil {
		return Excerpt{}, err
	}
	positions := token.NewFileSet()
	parsed, err := parser.ParseFile(positions, file, data, parser.SkipObjectResolution)
	if err != nil {
		return Excerpt{}, err
	}
	i := slices.IndexFunc(parsed.Decls, func(d ast.Decl) bool { return nameOf(d) == name })
	if i < 0 || name == "" {
		return Excerpt{}, fmt.Errorf("%s does not declare %s", file, name)
	}
	start, end := positions.Position(parsed.Decls[i].Pos()), positions.Position(parsed.Decls[i].End())
	e := Excerpt{File: file, Name: name, Line: start.Line}
	quoted := data[start.Offset:end.Offset]
	code := quoted
	if !strings.HasPrefix(name, "Example") {
		code = uncomment.Blank(quoted)
	}
	written := strings.Split(string(quoted), "\n")
	for i, text := range strings.Split(string(code), "\n") {
		text = strings.TrimRight(text, " \t\r")
		if onlyComment := text == "" && strings.TrimSpace(written[i]) != ""; !onlyComment {
			e.lines = append(e.lines, line{text: text})
		}
	}
	return e, nil
}

func nameOf(decl ast.Decl) string {
	switch d := decl.(type) {
	case *ast.FuncDecl:
		if d.Recv == nil {
			return d.Name.Name
		}
		for node := range ast.Preorder(d.Recv.List[0].Type) {
			if receiver, ok := node.(*ast.Ident); ok {
				return receiver.Name + "." + d.Name.Name
			}
		}
	case *ast.GenDecl:
		if d.Tok == token.TYPE && len(d.Specs) == 1 {
			return d.Specs[0].(*ast.TypeSpec).Name.Name
		}
	}
	return ""
}

// Mark marks every line that contains text.
func (e Excerpt) Mark(text string) (Excerpt, error) {
	if _, err := e.index(text); err != nil {
		return e, err
	}
	e.lines = slices.Clone(e.lines)
	for i, l := range e.lines {
		e.lines[i].marked = l.marked || strings.Contains(l.text, text)
	}
	return e, nil
}

// Marked reports whether any line is marked.
func (e Excerpt) Marked() bool {
	return slices.ContainsFunc(e.lines, func(l line) bool { return l.marked })
}

// Omit leaves a gap from the first line that contains from, up to the next that
// starts with until, which stays. Tabs count, so "}" is the end of the declaration.
func (e Excerpt) Omit(from, until string) (Excerpt, error) {
	first, err := e.index(from)
	if err != nil {
		return e, err
	}
	length := 1 + slices.IndexFunc(e.lines[first+1:], func(l line) bool { return strings.HasPrefix(l.text, until) })
	if length == 0 {
		return e, fmt.Errorf("%s in %s has no line that starts with %q after %q", e.Name, e.File, until, from)
	}
	text := e.lines[first].text
	indent := text[:len(text)-len(strings.TrimLeft(text, "\t"))]
	e.lines = slices.Concat(e.lines[:first], []line{{text: indent, gap: true}}, e.lines[first+length:])
	return e, nil
}

func (e Excerpt) index(text string) (int, error) {
	i := slices.IndexFunc(e.lines, func(l line) bool { return strings.Contains(l.text, text) })
	if i < 0 || text == "" {
		return 0, fmt.Errorf("%s in %s does not contain %q", e.Name, e.File, text)
	}
	return i, nil
}
