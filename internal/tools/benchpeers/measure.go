package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"time"

	"example.com/dodbench/internal/bench/rundir"
	"example.com/dodbench/internal/bench/runner"
	"example.com/dodbench/internal/cli/progress"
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
	m.Build = programs.Build
	store, err := rundir.Create(dir, m)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, store.Close()) }()
	if run, err = rundir.Open(dir); err != nil {
		return nil, err
	}
	job := runner.Job{Programs: programs, Run: run, Store: store, Timeout: timeout, Progress: log}
	if err := job.Measure(ctx); err != nil {
		return nil, err
	}
	return rundir.Open(dir)
}

func storageName(op, form string) string {
	return fmt.Sprintf("BenchmarkStorage/op=%s/form=%s/n=%d", op, form, inCache)
}

// measureStorage times the benchmarks of dod/ecs as the runner does the suite's:
// in shuffled rounds, each sample in a process of its own.
func (t tools) measureStorage(ctx context.Context, rounds int, dir string, log io.Writer) (set results.Set, err error) {
	pkg, err := t.load(ctx, storagePackage)
	if err != nil {
		return set, err
	}
	binary, err := testbin.Build(ctx, pkg, testbin.Options{})
	if err != nil {
		return set, err
	}
	defer func() { err = errors.Join(err, binary.Close()) }()
	forms := storageForms(t.entt != "")
	meter := progress.New(log, time.Duration(rounds*len(storageTargets)*len(forms))*sampleTime)
	defer meter.Close()
	var text []byte
	for round := range rounds {
		for _, target := range storageTargets {
			for _, i := range rand.Perm(len(forms)) {
				name := storageName(target.op, forms[i])
				command := binary.Command(testbin.Exactly(name), "-test.benchtime="+sampleTime.String())
				command.Timeout = timeout
				output, err := testbin.Run(ctx, command)
				if err != nil {
					return set, fmt.Errorf("%s: %w", name, testbin.Explain(err, output))
				}
				text = append(text, output...)
				meter.Step(fmt.Sprintf("timing storages, round %d of %d", round+1, rounds), sampleTime)
			}
		}
	}
	if err := os.WriteFile(filepath.Join(dir, storageFile), text, 0o666); err != nil {
		return set, err
	}
	return results.Read(bytes.NewReader(text), storageFile)
}
