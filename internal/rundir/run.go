package rundir

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"example.com/dodbench/internal/cachesim"
	"example.com/dodbench/internal/frames"
	"example.com/dodbench/internal/results"
	"example.com/dodbench/internal/suite"
	"example.com/dodbench/internal/textenc"
)

// A Run is what a folder held when it was opened. It may be unfinished.
type Run struct {
	Dir string
	Manifest
	Timing, Simulated, Frames results.Set
	Spikes                    map[string][]Pass // by benchmark
	// Warnings name the lines that could not be read.
	Warnings []string
}

// A Pass is a line of SpikesFile: the spikes of one sample in FramesFile.
type Pass struct {
	Benchmark string         `json:"benchmark"`
	Spikes    []frames.Spike `json:"spikes"`
}

// Open reads a run. Files that it has not yet written count as empty.
func Open(dir string) (*Run, error) {
	m, err := readManifest(dir)
	if err != nil {
		return nil, err
	}
	run := &Run{Dir: dir, Manifest: m, Spikes: map[string][]Pass{}}
	for _, name := range sampleFiles {
		text, err := readText(filepath.Join(dir, name))
		if err == nil {
			err = run.parse(name, text)
		}
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return nil, err
		}
	}
	return run, nil
}

var sampleFiles = []string{TimingFile, FramesFile, SpikesFile, SimulatedFile}

func (r *Run) parse(file, text string) error {
	if file != SpikesFile {
		set, err := results.Read(strings.NewReader(text), file)
		*r.set(file), r.Warnings = set, append(r.Warnings, set.Warnings...)
		return err
	}
	for i, line := range strings.Split(text, "\n") {
		var pass Pass
		if err := json.Unmarshal([]byte(line), &pass); err == nil {
			r.Spikes[pass.Benchmark] = append(r.Spikes[pass.Benchmark], pass)
		} else if strings.TrimSpace(line) != "" {
			r.Warnings = append(r.Warnings, fmt.Sprintf("%s:%d: %v", file, i+1, err))
		}
	}
	return nil
}

func (r *Run) set(file string) *results.Set {
	return map[string]*results.Set{TimingFile: &r.Timing, FramesFile: &r.Frames, SimulatedFile: &r.Simulated}[file]
}

// Missing returns how many more samples of a case belong in one of TimingFile,
// FramesFile and SimulatedFile.
func (r *Run) Missing(file string, c suite.Case) int {
	want, unit := 0, ""
	switch {
	case file == TimingFile:
		want, unit = r.Samples, suite.TimeUnit
	case file == FramesFile && c.FrameBudget > 0:
		want, unit = r.Samples, frames.WorstUnit
	case file == SimulatedFile && c.Simulate:
		want, unit = 1, cachesim.UnitLL
	}
	return max(0, want-len(r.set(file).Benchmark(c.Name()).Values[unit]))
}

// Unfinished returns how many samples the run still lacks.
func (r *Run) Unfinished() int {
	missing := 0
	for _, c := range r.Cases {
		missing += r.Missing(TimingFile, c) + r.Missing(FramesFile, c) + r.Missing(SimulatedFile, c)
	}
	return missing
}

// NewestUnfinished returns the folder of the last run started in parent that
// lacks samples.
func NewestUnfinished(parent string) (string, error) {
	entries, _ := os.ReadDir(parent)
	var runs []*Run
	for _, e := range entries {
		if run, err := Open(filepath.Join(parent, e.Name())); err == nil && run.Unfinished() > 0 {
			runs = append(runs, run)
		}
	}
	if len(runs) == 0 {
		return "", fmt.Errorf("there is no unfinished run in %s", parent)
	}
	return slices.MaxFunc(runs, func(a, b *Run) int { return a.Started.Compare(b.Started) }).Dir, nil
}

// readText returns a file as UTF-8 with line feeds, however it was last saved.
func readText(path string) (string, error) {
	f, err := os.Open(path)
	if err != nil {
		return "", err
	}
	data, err := io.ReadAll(textenc.NewReader(f))
	return strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(data)), errors.Join(err, f.Close())
}
