package history

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"example.com/dodbench/internal/bench/rundir"
	"example.com/dodbench/internal/bench/saved"
	"example.com/dodbench/internal/render/outdir"
	"example.com/dodbench/internal/report/booklet"
	"example.com/dodbench/internal/results"
)

// A run is one input, and a place on the x axis.
type run struct {
	*saved.Input
	date   date // zero if the run does not say
	commit string
}

// open reads each path as a run, or as a folder of them. The runs are in the
// order of their dates if all have one, and else as given.
func open(paths []string, stdin io.Reader) (runs []run, warnings []string, err error) {
	seen := map[string]bool{}
	for _, path := range paths {
		members, isFolder := runsIn(path)
		earlier := len(warnings)
		found := outdir.HasLedger(path) // a glob may well include the last history
		for _, member := range members {
			absolute, _ := filepath.Abs(member)
			if seen[absolute] {
				found = true
				continue
			}
			in, err := saved.Open(member, stdin)
			if err != nil && !isFolder {
				return nil, nil, err
			} else if err != nil {
				warnings = append(warnings, "left out: "+err.Error())
				continue
			}
			seen[absolute], found = true, true
			r, doubts, err := newRun(in)
			if err != nil {
				return nil, nil, err
			}
			runs, warnings = append(runs, r), slices.Concat(warnings, doubts, in.Problems())
		}
		if !found {
			lack := path + " is not a run, and holds neither runs nor files of benchmark results"
			return nil, nil, errors.New(strings.Join(append([]string{lack}, warnings[earlier:]...), "\n"))
		}
	}
	return runs, append(order(runs), warnings...), nil
}

func isRun(dir string) bool {
	_, err := os.Stat(filepath.Join(dir, rundir.ManifestFile))
	return err == nil
}

func hasTextExtension(path string) bool {
	extensions := []string{"", ".txt", ".json", ".jsonl", ".log", ".out", ".bench"}
	return slices.Contains(extensions, strings.ToLower(filepath.Ext(path)))
}

// runsIn returns the path itself, or the runs and text files in a folder that is not a run.
func runsIn(path string) (paths []string, isFolder bool) {
	entries, err := os.ReadDir(path)
	if err != nil || path == saved.Stdin || isRun(path) {
		return []string{path}, false
	}
	for _, e := range entries {
		member := filepath.Join(path, e.Name())
		info, err := os.Stat(member)
		isText := err == nil && info.Mode().IsRegular() && hasTextExtension(member)
		if !strings.HasPrefix(e.Name(), ".") && (isText || isRun(member)) {
			paths = append(paths, member)
		}
	}
	slices.SortStableFunc(paths, nameOrder)
	return paths, true
}

func newRun(in *saved.Input) (r run, warnings []string, err error) {
	r = run{Input: in, commit: booklet.Shorten(in.Config("commit"), 80)}
	if in.Run == nil {
		r.date, warnings, err = dateOf(in.Set)
		return r, warnings, err
	}
	if r.date.Time, r.commit = in.Run.Started, in.Run.Build.Commit; in.Run.Build.Modified && r.commit != "" {
		r.commit += " with changes"
	}
	return r, nil, nil
}

// labels returns a short name for each run: its date or its file's name.
func labels(runs []run) []string {
	write := func(layout string) (names []string, distinct bool) {
		for _, r := range runs {
			name := strings.TrimSuffix(filepath.Base(r.Name), filepath.Ext(r.Name))
			if !r.date.IsZero() {
				name = r.date.Format(layout)
			} else if layout != time.DateOnly { // as in v1/bench.txt and v2/bench.txt
				name = filepath.Join(filepath.Base(filepath.Dir(r.Name)), name)
			}
			names = append(names, booklet.Shorten(name, 24))
		}
		return names, len(slices.Compact(slices.Sorted(slices.Values(names)))) == len(names)
	}
	names, distinct := write(time.DateOnly)
	if !distinct {
		names, _ = write("2006-01-02 15:04")
	}
	return names
}

// A condition is something besides the code that moves a benchmark's values.
type condition struct{ kind, key, value string }

// conditions returns those of a benchmark in a run. An empty value is unknown.
func (r run) conditions(e *results.Entry) []condition {
	get := func(kind, key string) condition { return condition{kind, key, e.Config.Get(key)} }
	var flags, procs string
	if r.Run != nil {
		flags = r.Run.Build.Settings()
	}
	if e.Instrument == results.Clock || e.Instrument == results.Frames {
		procs = fmt.Sprint(e.Procs)
	}
	return []condition{
		get("machine", "cpu"), get("machine", "cpu-caches"), get("machine", "goos"), get("machine", "goarch"),
		get("machine", "simd"), {"machine", "GOMAXPROCS", procs},
		{"toolchain", "Go", e.Config.Toolchain()}, {"toolchain", "build settings", flags}, get("toolchain", "valgrind"), get("caches", "geometry"),
	}
}
