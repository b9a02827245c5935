package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"time"

	"example.com/dodbench/internal/bench/rundir"
	"example.com/dodbench/internal/bench/runner"
	"example.com/dodbench/internal/cli/progress"
	"example.com/dodbench/internal/instrument/timer"
	"example.com/dodbench/internal/results"
	"example.com/dodbench/internal/testbin"
)

// storageFile lies in the run's folder, and is Go benchmark text.
const storageFile = "storage.txt"

const timeout = 5 * time.Minute // of one sample

var storages = []string{"archetype", "sparse", "bitset"}

func storageForms(withEnTT bool) []string {
	forms := append([]string{"slice"}, storages...)
	if withEnTT {
		forms = append(forms, "entt")
	}
	return forms
}

// measureSuite makes an ordinary run in dir.
func (t tools) measureSuite(ctx context.Context, m rundir.Manifest, dir string, log io.Writer) (run *rundir.Run, err error) {
	pkg, err := t.load(ctx, suitePackage)
	if err != nil {
		return nil, err
	}
	programs, err := runner.Build(ctx, pkg)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, programs.Close()) }()
	return programs.MeasureNew(ctx, dir, m, log)
}

func storageName(op, form string) string {
	return fmt.Sprintf("BenchmarkStorage/op=%s/form=%s/n=%d", op, form, inCache)
}

// measureStorage times the benchmarks of dod/ecs. Every operation's floor takes its turns with them.
func (t tools) measureStorage(ctx context.Context, rounds int, dir string, log io.Writer) (set results.Set, err error) {
	pkg, err := t.load(ctx, storagePackage)
	if err != nil {
		return set, err
	}
	program, err := timer.Build(ctx, pkg)
	if err != nil {
		return set, err
	}
	defer func() { err = errors.Join(err, program.Close()) }()
	var subjects []*timer.Subject
	for _, target := range storageTargets {
		for _, form := range storageForms(t.entt != "") {
			subjects = append(subjects, &timer.Subject{Program: program, Bench: storageName(target.op, form)})
		}
	}
	meter := progress.New(log, time.Duration(rounds))
	defer meter.Close()
	var text bytes.Buffer
	for round := range rounds {
		for i, o := range (timer.Round{Number: round, SampleTime: sampleTime, Timeout: timeout}).Take(ctx, subjects) {
			if o.Err != nil {
				return set, fmt.Errorf("%s: %w", subjects[i].Bench, testbin.Explain(o.Err, o.Output))
			}
			if text.Len() == 0 {
				text.WriteString(o.Header())
			}
			fmt.Fprintln(&text, o.Sample)
		}
		meter.Step("timing storages", 1)
	}
	if err := os.WriteFile(filepath.Join(dir, storageFile), text.Bytes(), 0o666); err != nil {
		return set, err
	}
	return results.Read(&text, storageFile)
}
