package runner

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/google/pprof/profile"

	"example.com/dodbench/internal/bench/rundir"
	"example.com/dodbench/internal/instrument/hotlines"
	"example.com/dodbench/internal/suite"
)

func isOptimized(c suite.Case) bool {
	condition, _ := c.Condition()
	return condition == suite.Optimized
}

// needsOptimizing reports whether a run is still to time anything with profile-guided optimization.
func needsOptimizing(run *rundir.Run) bool {
	return slices.ContainsFunc(run.Conditions, func(c suite.Case) bool {
		return isOptimized(c) && (run.Unsettled() || run.Missing(rundir.ConditionsFile, c) > 0)
	})
}

// optimize takes the run's profiles, and builds the benchmarks again with them. It comes before
// all timing, so that the rounds of both builds are spread over the same minutes. If the
// build fails, that is recorded and the run goes on without it.
func (j *Job) optimize(ctx context.Context, profiling []task) error {
	if err := j.takeGroups(ctx, profiling); err != nil {
		return err
	}
	j.meter.Say("Building the benchmarks again, with their profiles.")
	path, err := j.mergedProfile()
	if b := j.packages[0]; err == nil && b.optimized == nil {
		b.optimized, err = b.timed.Optimized(ctx, path)
	}
	if j.step("building with the profiles", optimizingGuess); err == nil {
		return nil
	}
	first := j.Run.Conditions[slices.IndexFunc(j.Run.Conditions, isOptimized)]
	err = fmt.Errorf("no form could be built with profile-guided optimization: %w", err)
	return j.fail(ctx, task{Case: first, file: rundir.MergedProfile}, err)
}

// mergedProfile returns the absolute path of the one profile for all forms. A run that
// is resumed keeps the one that it has, so that all its samples are of one build.
func (j *Job) mergedProfile() (string, error) {
	path, err := filepath.Abs(filepath.Join(j.Run.Dir, rundir.MergedProfile))
	if _, missing := os.Stat(path); err != nil || missing == nil {
		return path, err
	}
	var profiles []*profile.Profile
	for _, c := range j.Run.Cases {
		data, err := os.ReadFile(filepath.Join(j.Run.Dir, rundir.ProfileFile(c.Name(), hotlines.CPU)))
		if errors.Is(err, os.ErrNotExist) { // it was not profiled, or has failed
			continue
		}
		p, parseErr := profile.ParseData(data)
		if err := errors.Join(err, parseErr); err != nil {
			return "", fmt.Errorf("the profile of %s: %w", c.Name(), err)
		}
		profiles = append(profiles, p)
	}
	merged, err := mergeEqually(profiles)
	if err != nil {
		return "", err
	}
	return path, j.Store.SaveProfile(rundir.MergedProfile, merged)
}

// mergeEqually gives every profile the same weight. The compiler optimizes the calls that
// make up most of the whole, and so would neglect a form that happened to have few samples.
func mergeEqually(profiles []*profile.Profile) ([]byte, error) {
	const weight = 10_000
	if len(profiles) == 0 {
		return nil, errors.New("the run has no CPU profile in its folder " + rundir.ProfilesDir)
	}
	for _, p := range profiles {
		var samples int64
		for _, s := range p.Sample {
			samples += s.Value[0]
		}
		p.Scale(weight / float64(max(1, samples)))
	}
	merged, err := profile.Merge(profiles)
	if err != nil {
		return nil, err
	}
	var file bytes.Buffer
	err = merged.Write(&file)
	return file.Bytes(), err
}
