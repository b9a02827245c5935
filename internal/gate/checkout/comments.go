package checkout

import (
	"bytes"
	"errors"
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/token"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// compare reports whether any file differs between the sides. A Go file in which only
// comments or blank space differ is no change. The base gets the working tree's version
// of it, since a binary records the numbers of lines, and equal binaries need no measuring.
func (s *Sides) compare() (changed bool, err error) {
	oldNames, err1 := s.Base.files()
	newNames, err2 := s.Tree.files()
	if err := errors.Join(err1, err2); err != nil {
		return false, err
	}
	changed = !slices.Equal(oldNames, newNames)
	for _, name := range oldNames {
		older, err1 := os.ReadFile(filepath.Join(s.Base.Root, name))
		newer, err2 := os.ReadFile(filepath.Join(s.Tree.Root, name))
		switch {
		case err1 == nil && err2 == nil && bytes.Equal(older, newer):
		case err1 == nil && err2 == nil && strings.HasSuffix(name, ".go") && isSameCode(older, newer):
			// A generator may read comments, so this still counts as a change of its input.
			changed, err = true, errors.Join(err, replaceFile(filepath.Join(s.Base.Root, name), newer))
		default:
			changed = true
		}
	}
	return changed, err
}

var directive = regexp.MustCompile(`^(//\w+:|//export |//line |/\*line |// *\+build)`)

func importsC(source []byte) bool {
	file, _ := parser.ParseFile(token.NewFileSet(), "", source, parser.ImportsOnly) // the build reports an error
	return slices.ContainsFunc(file.Imports, func(i *ast.ImportSpec) bool { return strings.Trim(i.Path.Value, "\"`") == "C" })
}

// isSameCode reports whether two Go files have the same tokens and directives. With cgo, any comment may be code.
func isSameCode(a, b []byte) bool {
	x, y := tokens(a), tokens(b)
	return x != nil && slices.Equal(x, y) && !importsC(a)
}

// tokens returns nil for a text that is no Go.
func tokens(source []byte) (all []string) {
	var s scanner.Scanner
	s.Init(token.NewFileSet().AddFile("", -1, len(source)), source, nil, scanner.ScanComments)
	for _, kind, text := s.Scan(); kind != token.EOF; _, kind, text = s.Scan() {
		if kind != token.COMMENT || directive.MatchString(text) {
			all = append(all, kind.String()+" "+text)
		}
	}
	if s.ErrorCount > 0 {
		return nil
	}
	return all
}
