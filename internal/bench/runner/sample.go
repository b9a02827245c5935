package runner

import (
	"encoding/json"
	"errors"
	"os"

	"example.com/dodbench/internal/bench/rundir"
)

// A sample is what one process measured, ready to store.
type sample struct {
	header string // configuration and unit lines
	line   string
	// detail is a line of JSON for another file, such as the spikes of a pass over frames.
	detailFile, detail string
	profiles           map[string][]byte // pprof files, by their kind
}

// save writes the sample's own line last, because that is what marks it as taken.
func (s sample) save(store *rundir.Writer, t task) error {
	for kind, data := range s.profiles {
		if err := store.SaveProfile(rundir.ProfileFile(t.Name(), kind), data); err != nil {
			return err
		}
	}
	if s.detail != "" {
		if err := store.Append(s.detailFile, "", s.detail); err != nil {
			return err
		}
	}
	return store.Append(t.file, s.header, s.line)
}

// takeJSON reads a file and removes it.
func takeJSON(path string, into any) error {
	data, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	return errors.Join(json.Unmarshal(data, into), os.Remove(path))
}

func spikesLine(benchmark, spikesFile, ticksFile string) (string, error) {
	pass := rundir.Pass{Benchmark: benchmark}
	if err := errors.Join(takeJSON(spikesFile, &pass.Spikes), takeJSON(ticksFile, &pass.Ticks)); err != nil {
		return "", err
	}
	line, err := json.Marshal(pass)
	return string(line), err
}
