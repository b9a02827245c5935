package labcheck

import (
	"context"
	"errors"
	"fmt"
	"go/parser"
	"go/token"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	"example.com/dodbench/internal/class/lab"
	"example.com/dodbench/internal/testbin/gotool"
)

const graderPackage = lab.Module + "/grader"

// A program is some code for a lab, built into the grader's module in a temporary folder.
type program struct {
	lab       lab.Lab
	code      lab.Files
	dir       string
	timeout   time.Duration
	goVersion string // set for a starter
}

func (p *program) executable() string { return filepath.Join(p.dir, "grader.exe") }
func (p *program) remove()            { _ = os.RemoveAll(p.dir) }

func (c *Checker) build(ctx context.Context, l lab.Lab, code lab.Files) (*program, error) {
	dir, err := os.MkdirTemp(c.temp.Path, "")
	if err != nil {
		return nil, err
	}
	if dir, err = filepath.Abs(dir); err != nil {
		return nil, err
	}
	p := &program{lab: l, code: code, dir: dir, timeout: c.Timeout}
	files := l.Grader()
	maps.Copy(files, code)
	maps.Copy(files, guards(code))
	if err := files.Create(dir); err != nil {
		return nil, err
	}
	if err := gotool.BuildProgram(ctx, dir, graderPackage, p.executable()); err != nil {
		p.remove()
		return nil, p.buildError(err)
	}
	return p, nil
}

// guards returns a file for each package that makes it import the guard.
func guards(code lab.Files) lab.Files {
	files := lab.Files{}
	for name, text := range code {
		if file, err := parser.ParseFile(token.NewFileSet(), name, text, parser.PackageClauseOnly); err == nil {
			files[path.Join(path.Dir(name), guardFile)] = fmt.Sprintf("package %s\n\nimport _ %q\n", file.Name.Name, graderPackage+"/guard")
		}
	}
	return files
}

const guardFile = "zz_dodbench_guard.go"

var (
	machineTrouble = regexp.MustCompile(`no space left|not enough space|signal: killed|cannot allocate memory|build cache is (required|disabled)|failed to initialize build cache`)
	errorInGrader  = regexp.MustCompile(`(?m)^grader[/\\]\w+\.go:\d+:\d+: `)
	packageHeading = regexp.MustCompile(`(?m)^(# .*\n|\.[/\\])`)
)

func (p *program) buildError(err error) error {
	text := strings.ReplaceAll(err.Error(), p.dir, ".")
	switch {
	case errors.Is(err, gotool.ErrNoGo) || machineTrouble.MatchString(text):
		return err
	case errorInGrader.MatchString(text):
		text = errorInGrader.ReplaceAllString(packageHeading.ReplaceAllString(text, ""), "")
		return faultf(NoCompile, "your code does not compile with the grader, which needs these in a package that is not main:\n%s\nThe compiler says:\n%s",
			quote(p.lab.API()), quote(text))
	}
	return compileFault(packageHeading.ReplaceAllString(text, ""))
}

func compileFault(messages string) *fault {
	return faultf(NoCompile, "your code does not compile:\n%s", quote(messages))
}

// quote indents the first lines of what a program printed.
func quote(text string) string {
	const maxLines, maxRunes = 12, 240
	lines := strings.Split(strings.TrimSpace(text), "\n")
	if len(lines) > maxLines {
		lines = append(lines[:maxLines], "...")
	}
	for i, line := range lines {
		lines[i] = "  " + shorten(line, maxRunes)
	}
	return strings.Join(lines, "\n")
}

func shorten(text string, maxRunes int) string {
	if runes := []rune(text); len(runes) > maxRunes {
		return string(runes[:maxRunes]) + "…"
	}
	return text
}

// line finds a place, as the binary names it, in the student's code.
func (p *program) line(file string, number int) (Line, bool) {
	name, inModule := strings.CutPrefix(file, lab.Module+"/")
	text, own := p.code[name]
	lines := strings.Split(text, "\n")
	if !inModule || !own || number < 1 || number > len(lines) {
		return Line{}, false
	}
	return Line{File: name, Line: number, Code: shorten(strings.TrimSpace(lines[number-1]), 100)}, true
}
