package main

import (
	"context"
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"example.com/dodbench/internal/gate"
	"example.com/dodbench/internal/gate/measure"
	"example.com/dodbench/internal/plumbing/retry"
)

// The series of the comparisons in other modules.
const plantedElsewhere, harmlessElsewhere = "module-planted", "module-harmless"

// A module is anyone's code, with a struct that its benchmarks depend on.
type module struct{ root, file, structName, bench string }

func parseModule(text string) (module, error) {
	fields := strings.SplitN(text, ",", 4)
	if len(fields) < 4 {
		return module{}, fmt.Errorf("%q is not DIR,FILE,STRUCT,REGEXP", text)
	}
	return module{fields[0], fields[1], fields[2], fields[3]}, nil
}

// edits returns a layout regression, and then harmless edits of the struct's package.
func (m module) edits() ([]edit, error) {
	source, err := os.ReadFile(filepath.Join(m.root, m.file))
	if err != nil {
		return nil, err
	}
	positions := token.NewFileSet()
	file, err := parser.ParseFile(positions, m.file, source, 0)
	if err != nil {
		return nil, err
	}
	var fields []*ast.Field
	for node := range ast.Preorder(file) {
		if spec, ok := node.(*ast.TypeSpec); ok && spec.Name.Name == m.structName {
			if s, ok := spec.Type.(*ast.StructType); ok {
				fields = s.Fields.List
			}
		}
	}
	if fields == nil {
		return nil, fmt.Errorf("%s declares no struct %s", m.file, m.structName)
	}
	for _, field := range slices.Backward(fields[:max(1, len(fields)-1)]) {
		source = slices.Insert(source, positions.Position(field.End()).Offset, []byte("; _ [24]byte")...)
	}
	added := func(name, declarations string) edit {
		path := filepath.Join(filepath.Dir(m.file), "a_study.go")
		return harmless(name, change{file: path, new: "package " + file.Name.Name + "\n\n" + declarations + "\n"})
	}
	const kept = "var studyKept []any\n\nfunc init() {\n%s\n}"
	return []edit{
		{name: "24 cold bytes between the fields of " + m.structName, changes: []change{{file: m.file, new: string(source)}}, plants: []plant{{}}},
		added("a global and a function", "var studyTable = [3000]byte{1}\n\nfunc init() { studyTable[studyTable[0]]++ }"),
		added("an object of every size", fmt.Sprintf(kept,
			"for n := 1; n < 600; n += 1 + n/8 { studyKept = append(studyKept, make([]*int, n), make([]int, n)) }")),
		added("garbage that leaves holes, and maps", fmt.Sprintf(kept,
			"for i := 0; i < 20000; i++ { if piece := make([]*int, 1+i%23); i%3 == 0 { studyKept = append(studyKept, piece) } }\n"+
				"for i := 0; i < 7; i++ { studyKept = append(studyKept, map[int]int{i: i}) }")),
	}, nil
}

// tryModule compares a module with its edits under the gate's default settings: the
// regression by counts alone, and the harmless edits with timings too.
func (s *study) tryModule(ctx context.Context, m module) (err error) {
	edits, err := m.edits()
	if err != nil {
		return err
	}
	c := measure.Defaults()
	c.Patterns, c.Bench, c.Progress = []string{"./" + filepath.Dir(m.file)}, m.bench, io.Discard
	build := func(name string, changes []change) (*measure.Side, error) {
		dir := s.scratch.Join("module", name)
		if err := errors.Join(retry.RemoveAll(dir), copyModule(m.root, dir, changes)); err != nil {
			return nil, err
		}
		return measure.Build(ctx, measure.Source{Name: name, Dir: dir, Env: []string{"GOWORK=off"}}, &c)
	}
	base, err := build("old", nil)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, base.Close()) }()
	for _, e := range edits {
		series := harmlessElsewhere
		if e.name = filepath.Base(m.root) + ": " + e.name; e.plants != nil {
			series = plantedElsewhere
		}
		if slices.ContainsFunc(s.log.of(series), func(t trial) bool { return t.Edit == e.name }) {
			continue
		}
		edited, err := build("new", e.changes)
		if err != nil {
			return err
		}
		begun := time.Now()
		outcome, err := measure.Compare(ctx, base, edited, &c, gate.Options{CountsOnly: e.plants != nil})
		if err = errors.Join(err, edited.Close()); err != nil {
			return err
		}
		t := trial{Part: series, Number: len(s.log.of(series)), Edit: e.name, Seconds: time.Since(begun).Seconds()}
		t.judgeModule(outcome.Report, e.plants != nil)
		if err := s.keep(t, outcome); err != nil {
			return err
		}
	}
	return nil
}

// judgeModule takes a planted regression to reach every benchmark. Only their misses can catch it.
func (t *trial) judgeModule(report *gate.Report, planted bool) {
	for _, row := range report.Rows {
		if planted && !slices.ContainsFunc(t.Places, func(p place) bool { return p.Form == row.Name }) {
			t.Places = append(t.Places, place{Form: row.Name, Changes: map[string]float64{}})
		}
	}
	t.judge(report, func(bench string) string { return bench }, func(row gate.Row) bool { return gate.IsMisses(row.Unit) }, true)
}
