package rundir

import (
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"example.com/dodbench/internal/instrument/cachesim"
	"example.com/dodbench/internal/instrument/callgrind"
	"example.com/dodbench/internal/instrument/frames"
	"example.com/dodbench/internal/instrument/hotlines"
	"example.com/dodbench/internal/results"
	"example.com/dodbench/internal/suite"
)

// sampleFiles are the files that grow as a run goes on.
var sampleFiles = []string{
	TimingFile, ConditionsFile, FramesFile, SpikesFile, SimulatedFile, CallgrindFile,
	MachineFile, DistributionFile, LinesFile,
}

// Files returns the names of the files that a report is made from.
func Files() []string { return append([]string{ManifestFile}, sampleFiles...) }

func (r *Run) parse(file, text string) error {
	switch file {
	case SpikesFile:
		parseJSONLines(r, file, text, func(pass Pass) { r.Spikes[pass.Benchmark] = append(r.Spikes[pass.Benchmark], pass) })
	case LinesFile:
		byInstrument := map[string]map[string]hotlines.Profile{hotlines.Sampled: r.Profiled, hotlines.Simulated: r.Traced}
		parseJSONLines(r, file, text, func(p hotlines.Profile) {
			if profiles := byInstrument[p.Instrument]; profiles != nil {
				profiles[p.Benchmark] = p
			}
		})
	default:
		sets := map[string]*results.Set{
			TimingFile: &r.Timing, FramesFile: &r.Frames, SimulatedFile: &r.Simulated, CallgrindFile: &r.Callgrind, MachineFile: &r.Probed,
			DistributionFile: &r.Distributed, ConditionsFile: &r.Conditioned,
		}
		set, err := results.Read(strings.NewReader(text), file)
		*sets[file], r.Warnings = set, append(r.Warnings, set.Warnings...)
		return err
	}
	return nil
}

func parseJSONLines[Record any](r *Run, file, text string, add func(Record)) {
	for i, line := range strings.Split(text, "\n") {
		var record Record
		if err := json.Unmarshal([]byte(line), &record); err == nil {
			add(record)
		} else if strings.TrimSpace(line) != "" {
			r.Warnings = append(r.Warnings, fmt.Sprintf("%s:%d: %v", file, i+1, err))
		}
	}
}

// OpTimeUnit is the unit that every timing has.
const OpTimeUnit = "ns/op"

// Benchmark returns the samples of a case in one of the run's sets.
func (r *Run) Benchmark(set results.Set, c suite.Case) results.Benchmark {
	return set.BenchmarkIn(c.Package, c.Name())
}

// TimingFileOf returns the file of a case's times. Those under a condition are kept
// apart, so that no reader of TimingFile takes them for ticks back to back.
func TimingFileOf(c suite.Case) string {
	if condition, _ := c.Condition(); condition != "" {
		return ConditionsFile
	}
	return TimingFile
}

// Times returns the timer's samples of a case.
func (r *Run) Times(c suite.Case) results.Benchmark {
	if TimingFileOf(c) == ConditionsFile {
		return r.Benchmark(r.Conditioned, c)
	}
	return r.Benchmark(r.Timing, c)
}

// Missing returns how many more samples of a case belong in a file. In LinesFile
// those are its native profiles: the simulator's lines come with its counts.
func (r *Run) Missing(file string, c suite.Case) int {
	lacks := func(want int, set results.Set, unit string) int {
		return max(0, want-len(r.Benchmark(set, c).Values[unit]))
	}
	switch {
	case file == TimingFileOf(c):
		return max(0, r.Samples-len(r.Times(c).Values[OpTimeUnit]))
	case file == FramesFile && c.FrameBudget > 0:
		return lacks(r.Samples, r.Frames, frames.WorstUnit)
	case file == SimulatedFile && c.Simulate:
		return lacks(1, r.Simulated, cachesim.UnitLL)
	case file == CallgrindFile && c.Callgrind:
		return lacks(1, r.Callgrind, callgrind.UnitMispredicts)
	case file == LinesFile && c.Profile && r.Profiled[c.Name()].Benchmark == "":
		return 1
	}
	return 0
}

// MissingProbes returns how many more rounds belong in MachineFile.
func (r *Run) MissingProbes() int {
	if r.Probes == nil {
		return 0
	}
	return r.missingRounds(r.Probed, r.Probes.Names())
}

// MissingSweeps returns how many more rounds belong in DistributionFile.
func (r *Run) MissingSweeps() int {
	if r.Distribution == nil {
		return 0
	}
	return r.missingRounds(r.Distributed, r.Distribution.Names())
}

func (r *Run) missingRounds(set results.Set, names []string) (missing int) {
	for _, name := range names {
		missing = max(missing, r.Samples-set.Benchmark(name).Samples)
	}
	return missing
}

// Unfinished returns how many samples the run still lacks.
func (r *Run) Unfinished() int {
	missing := r.MissingProbes() + r.MissingSweeps()
	for _, c := range slices.Concat(r.Cases, r.Conditions) {
		for _, file := range sampleFiles {
			missing += r.Missing(file, c)
		}
	}
	if r.Unsettled() {
		return max(missing, 1) // how many is not yet known
	}
	return missing
}

var notInFileNames = regexp.MustCompile(`[^a-z0-9.=-]+`)

// ProfileFile returns where a run keeps a benchmark's profile of some kind, with slashes.
func ProfileFile(benchmark, kind string) string {
	name := strings.ToLower(strings.TrimPrefix(benchmark, "Benchmark"))
	return ProfilesDir + "/" + notInFileNames.ReplaceAllString(name, "_") + "." + kind + ".pprof"
}
