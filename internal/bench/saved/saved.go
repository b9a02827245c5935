// Package saved opens the results that a user names: a file, standard input or a run's folder.
package saved

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"example.com/dodbench/internal/bench/rundir"
	"example.com/dodbench/internal/render/human"
	"example.com/dodbench/internal/results"
)

// Stdin is the path that stands for standard input.
const Stdin = "-"

// An Input is the results under one path.
type Input struct {
	Name string // the path, or "standard input"
	results.Set
	Run *rundir.Run // nil unless the path is a run's folder
}

// An Error is why a path cannot be used. Its text names the path.
type Error struct {
	Path string
	error
}

func (e Error) Unwrap() error { return e.error }

// Open reads a path. It is an Error if that holds neither a result nor a failure.
func Open(path string, stdin io.Reader) (*Input, error) {
	in, err := open(path, stdin)
	if err != nil {
		return nil, Error{path, err}
	}
	return in, nil
}

func open(path string, stdin io.Reader) (*Input, error) {
	in := &Input{Name: path}
	var err error
	if path == Stdin {
		in.Name = "standard input"
		in.Set, err = results.Read(stdin, in.Name)
	} else if info, statErr := os.Stat(path); statErr == nil && info.IsDir() {
		err = in.readRun()
	} else {
		var reader results.Reader
		err = addFile(&reader, path)
		in.Set = reader.Set()
	}
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, fmt.Errorf("%s does not exist; name a file of go test -bench output, a run's folder, or - for standard input", path)
	case err != nil:
		return nil, err
	case len(in.Entries)+len(in.Failures) > 0:
		return in, nil
	case len(in.Skips) > 0:
		return nil, fmt.Errorf("%s has no benchmark results: %s skipped itself", in.Name, in.Skips[0].FullName)
	case len(in.Warnings) > 0:
		return nil, fmt.Errorf("%s has no benchmark results that can be read: %s", in.Name, in.Warnings[0])
	}
	return nil, fmt.Errorf("%s has no benchmark results; save some with: go test -run '^$' -bench . -count 10", in.Name)
}

// OpenBoth opens the two sides of a comparison.
func OpenBoth(oldPath, newPath string, stdin io.Reader) (before, after *Input, err error) {
	if oldPath == Stdin && newPath == Stdin {
		return nil, nil, errors.New("only one side can be standard input; save the other in a file")
	}
	var reading sync.WaitGroup
	var oldErr error
	reading.Go(func() { before, oldErr = Open(oldPath, stdin) })
	after, err = Open(newPath, stdin)
	reading.Wait()
	if err = cmp.Or(oldErr, err); err != nil {
		return nil, nil, err
	}
	return before, after, nil
}

func addFile(reader *results.Reader, path string, defaults ...results.Setting) error {
	f, err := os.Open(path)
	if err != nil {
		return err
	}
	return errors.Join(reader.Add(f, path, defaults...), f.Close())
}

var runFiles = []struct{ name, instrument string }{
	{rundir.TimingFile, results.Clock}, {rundir.SimulatedFile, results.Simulated}, {rundir.CallgrindFile, results.Callgrind},
	{rundir.FramesFile, results.Frames}, {rundir.MachineFile, results.Probes},
}

func (in *Input) readRun() (err error) {
	if in.Run, err = rundir.Open(in.Name); err != nil {
		return err
	}
	manifest := results.Pos{File: filepath.Join(in.Name, rundir.ManifestFile)}
	var reader results.Reader
	instruments := map[string]string{}
	for _, file := range runFiles {
		instruments[file.name] = file.instrument
		err := addFile(&reader, filepath.Join(in.Name, file.name), defaults(in.Run, file.instrument, manifest)...)
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	in.Set = reader.Set()
	for _, f := range in.Run.AllFailures() {
		message, _, _ := strings.Cut(strings.TrimSpace(f.Message), "\n")
		key := results.Key{Instrument: instruments[f.File], Pkg: f.Package, FullName: f.Benchmark}
		in.Failures = append(in.Failures, results.Failure{Kind: results.Failed, Key: key, Pos: manifest, Message: message})
	}
	if missing := in.Run.Unfinished(); missing > 0 && len(in.Run.Failures) == 0 {
		message := fmt.Sprintf("it lacks %d of its samples; finish it with report run --resume", missing)
		in.Failures = append(in.Failures, results.Failure{Kind: results.CutShort, Pos: manifest, Message: message})
	}
	return nil
}

// defaults returns what the manifest says about the samples of an instrument.
func defaults(run *rundir.Run, instrument string, manifest results.Pos) []results.Setting {
	facts := [][2]string{{"instrument", instrument}, {"go", run.Build.Go}, {"commit", run.Build.Commit}}
	if instrument != results.Simulated && instrument != results.Callgrind {
		facts = append(facts, [2]string{"goos", run.Machine.OS}, [2]string{"goarch", run.Machine.Arch}, [2]string{"cpu", run.Machine.CPU})
		// Clouds give one name to several generations of a processor.
		if c := run.Machine.Caches; c.L1 > 0 {
			facts = append(facts, [2]string{"cpu-caches", fmt.Sprintf("%s, %s, %s", human.Bytes(float64(c.L1)), human.Bytes(float64(c.L2)), human.Bytes(float64(c.L3)))})
		}
	}
	settings := make([]results.Setting, len(facts))
	for i, fact := range facts {
		settings[i] = results.Setting{Key: fact[0], Value: fact[1], Pos: manifest}
	}
	return settings
}
