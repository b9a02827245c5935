package rundir

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"example.com/dodbench/internal/frames"
	"example.com/dodbench/internal/hotlines"
	"example.com/dodbench/internal/results"
	"example.com/dodbench/internal/textenc"
)

// A Run is what a folder held when it was opened. It may be unfinished.
type Run struct {
	Dir string
	Manifest
	Timing, Simulated, Frames, Callgrind, Probed results.Set
	Distributed                                  results.Set
	Spikes                                       map[string][]Pass           // by benchmark
	Profiled, Traced                             map[string]hotlines.Profile // natively and in the simulator, by benchmark
	// Warnings name the lines that could not be read.
	Warnings []string
}

// A Pass is a line of SpikesFile: the spikes of one sample in FramesFile.
type Pass struct {
	Benchmark string         `json:"benchmark"`
	Spikes    []frames.Spike `json:"spikes"`
	// Ticks are the times of the first ticks, if the form has stages.
	Ticks []time.Duration `json:"tickNs,omitempty"`
}

// Open reads a run. Files that it has not yet written count as empty.
func Open(dir string) (*Run, error) {
	m, err := readManifest(dir)
	if err != nil {
		return nil, err
	}
	run := &Run{Dir: dir, Manifest: m, Spikes: map[string][]Pass{}, Profiled: map[string]hotlines.Profile{}, Traced: map[string]hotlines.Profile{}}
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

// NewestUnfinished returns the folder of the last run started in parent that
// lacks samples.
func NewestUnfinished(parent string) (string, error) {
	entries, _ := os.ReadDir(parent)
	var runs []*Run
	var newer error
	for _, e := range entries {
		if run, err := Open(filepath.Join(parent, e.Name())); err == nil && run.Unfinished() > 0 {
			runs = append(runs, run)
		} else if errors.Is(err, errNewer) {
			newer = err
		}
	}
	if len(runs) == 0 {
		return "", errors.Join(fmt.Errorf("there is no unfinished run in %s", parent), newer)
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
