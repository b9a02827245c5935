// Record runs the suite's benchmarks in the cache simulator, and writes the
// files of package recording. Run it from the module's root.
package main

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"regexp"

	"example.com/dodbench/internal/class/pictures/recording"
	"example.com/dodbench/internal/instrument/cachesim"
	"example.com/dodbench/internal/render/human"
	"example.com/dodbench/internal/suite"
	"example.com/dodbench/internal/testbin/gotool"
)

func main() {
	log.SetFlags(0)
	all, err := recordAll(context.Background(), ".")
	for _, s := range all {
		err = errors.Join(err, write(s))
	}
	if err != nil {
		log.Fatal(err)
	}
}

// tapeLength is more than the accesses that any tick makes before the end of its stretch.
const tapeLength = 1 << 19

func recordAll(ctx context.Context, root string) (all []recording.Scenario, err error) {
	packages, err := gotool.Packages(ctx, root, "", "./scenarios")
	if err != nil {
		return nil, err
	}
	program, err := cachesim.Build(ctx, packages[0])
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, program.Close()) }()
	l1 := cachesim.DefaultGeometry().L1
	for _, s := range scripts {
		scenario := recording.Scenario{
			Name: s.scenario, Point: s.point.String(), Step: s.step, Shown: s.shown,
			Cache: fmt.Sprintf("%s, %d-way", human.Bytes(float64(l1.Size)), l1.Ways),
		}
		for _, t := range s.takes {
			form, err := s.record(ctx, program, t)
			if err != nil {
				return nil, fmt.Errorf("%s %s: %w", s.scenario, t.form, err)
			}
			scenario.Forms = append(scenario.Forms, form)
		}
		all = append(all, scenario)
	}
	return all, nil
}

func (s script) record(ctx context.Context, program *cachesim.Program, t take) (recording.Form, error) {
	name := suite.Case{Scenario: s.scenario, Form: t.form, Point: s.point}.Name()
	result, err := program.Run(ctx, cachesim.Request{Bench: name, Args: []string{"-" + suite.CaseFlag + "=" + name}, Record: tapeLength})
	if err := errors.Join(err, result.Warning); err != nil {
		return recording.Form{}, err
	}
	tape, err := withSources(result.Accesses, program.Package.ModuleDir)
	if err != nil {
		return recording.Form{}, err
	}
	steps, err := t.cut(tape, s.steps)
	if err != nil {
		return recording.Form{}, err
	}
	form := pack(steps)
	perEntity := func(misses float64) float64 { return human.Round(misses/float64(s.point.N), 3) }
	form.Name, form.Layout = t.form, t.layout
	form.TickMisses, form.TickScattered = perEntity(result.L1), perEntity(result.Scattered)
	return form, nil
}

// lineBreaks are before each form, source and step, so that a diff can be read.
var lineBreaks = regexp.MustCompile(`\{"name"|\{"file"|\[\[\d`)

func write(s recording.Scenario) error {
	var data bytes.Buffer
	encoder := json.NewEncoder(&data)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(s); err != nil {
		return err
	}
	text := bytes.TrimPrefix(lineBreaks.ReplaceAll(data.Bytes(), []byte("\n$0")), []byte("\n"))
	return os.WriteFile(filepath.Join("internal", "class", "pictures", "recording", s.Name+".json"), text, 0o666)
}
