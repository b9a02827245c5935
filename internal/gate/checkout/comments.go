package checkout

import (
	"bytes"
	"errors"
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/token"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// compare reports whether the sides differ in a file that a generator may read: any but a page or a new report.
//
// If only comments or blank space differ in a Go file, the base gets the working tree's version
// of it. A binary records the numbers of lines, and equal binaries need no measuring.
func (s *Sides) compare() (changed bool, err error) {
	oldNames, err1 := s.Base.files()
	newNames, err2 := s.Tree.files()
	if err := errors.Join(err1, err2); err != nil {
		return false, err
	}
	for _, name := range slices.Compact(slices.Sorted(slices.Values(slices.Concat(oldNames, newNames)))) {
		older, oldErr := s.Base.read(name)
		newer, newErr := s.Tree.read(name)
		inBoth := oldErr == nil && newErr == nil
		if inBoth && bytes.Equal(older, newer) {
			continue
		}
		kind := filepath.Ext(name)
		mayBeAReport := oldErr != nil && slices.Contains([]string{".json", ".html", ".txt"}, kind)
		changed = changed || kind != ".md" && !mayBeAReport
		if inBoth && kind == ".go" && isSameCode(older, newer) {
			err = errors.Join(err, replaceFile(filepath.Join(s.Base.Root, name), newer))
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
