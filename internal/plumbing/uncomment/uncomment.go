// Package uncomment hides the comments of Go source. Whatever finds a place in a
// form by its text looks through it, so that editing a comment breaks nothing.
package uncomment

import (
	"bytes"
	"go/scanner"
	"go/token"
	"strings"
)

// Blank returns the source with spaces in place of its comments. Every other
// byte keeps its offset and its line.
func Blank(source []byte) []byte {
	// The scanner drops carriage returns from a comment's text, and with them its length.
	spaced := bytes.ReplaceAll(source, []byte("\r"), []byte(" "))
	file := token.NewFileSet().AddFile("", -1, len(source))
	var tokens scanner.Scanner
	tokens.Init(file, spaced, nil, scanner.ScanComments)

	code := bytes.Clone(source)
	for at, kind, text := tokens.Scan(); kind != token.EOF; at, kind, text = tokens.Scan() {
		if kind != token.COMMENT {
			continue
		}
		for i := range len(text) {
			if text[i] != '\n' {
				code[file.Offset(at)+i] = ' '
			}
		}
	}
	return code
}

// Lines returns the code on each line of the source, without the space around it.
// That of line n is at index n-1.
func Lines(source []byte) []string {
	var lines []string
	for line := range strings.Lines(string(Blank(source))) {
		lines = append(lines, strings.TrimSpace(line))
	}
	return lines
}
