package rundir

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"example.com/dodbench/internal/instrument/frames"
	"example.com/dodbench/internal/instrument/hotlines"
	"example.com/dodbench/internal/plumbing/plaintext"
	"example.com/dodbench/internal/results"
)

// A Run is what a folder held when it was opened. It may be unfinished.
type Run struct {
	Dir string
	Manifest
	Timing, Simulated, Frames, Callgrind, Probed results.Set
	Distributed, Conditioned                     results.Set
	Spikes                                       map[string][]Pass           // by benchmark
	Profiled, Traced                             map[string]hotlines.Profile // natively and in the simulator, by a case's Subject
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
func Open(dir string) (*Run, error) { return onDisk(dir).open() }

// OpenFS reads a run that has no folder, such as an embedded one. Its Dir is empty.
func OpenFS(files fs.FS) (*Run, error) { return folder{files: files}.open() }

// A folder is the files of a run, and the path by which messages name them.
type folder struct {
	files fs.FS
	dir   string
}

func onDisk(dir string) folder { return folder{os.DirFS(filepath.Clean(dir)), dir} }

func (f folder) open() (*Run, error) {
	m, err := f.readManifest()
	if err != nil {
		return nil, err
	}
	run := &Run{Dir: f.dir, Manifest: m, Spikes: map[string][]Pass{}, Profiled: map[string]hotlines.Profile{}, Traced: map[string]hotlines.Profile{}}
	for _, name := range sampleFiles {
		text, err := f.readText(name)
		if err == nil {
			err = run.parse(name, text)
		}
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return nil, err
		}
	}
	run.nameCacheLevel()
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

// readText returns a file as UTF-8 with line feeds.
func (f folder) readText(name string) (string, error) {
	data, err := fs.ReadFile(f.files, name)
	if err != nil {
		return "", fmt.Errorf("%s: %w", f.dir, err)
	}
	text := plaintext.WithLineFeeds(plaintext.Decode(data))
	// Zero bytes further down, as a power cut leaves them, cost only their own lines.
	firstLine, _, _ := strings.Cut(strings.TrimRight(text, "\x00"), "\n")
	if err := cmp.Or(plaintext.Check(firstLine), results.CheckEncoding(data)); err != nil {
		return "", fmt.Errorf("%s: %w", filepath.Join(f.dir, name), err)
	}
	return text, nil
}
