package main

import (
	"errors"
	"strings"

	"example.com/dodbench/internal/bench/runner"
	"example.com/dodbench/internal/cli/release"
	"example.com/dodbench/internal/suite"
	"example.com/dodbench/internal/suite/suitesource"
)

// A build is the programs of a run, and their source.
type build struct {
	*runner.Programs
	source *suitesource.Source
}

func (b build) Close() (err error) {
	if b.Programs != nil {
		err = b.Programs.Close()
	}
	return errors.Join(err, b.source.Close())
}

func (c *runCommand) build(plan suite.Plan) (b build, err error) {
	if b.source, err = suitesource.Find(c.Context(), "."); err != nil {
		return build{}, err
	}
	c.PrintErrf("Building the benchmarks from %s.\n", b.source)
	if b.Programs, err = runner.Build(c.Context(), b.source.Benchmarks); err == nil {
		err = b.AddInstruments(c.Context(), plan.Cases)
	}
	if err != nil {
		return build{}, errors.Join(err, b.Close())
	}
	if b.source.Embedded { // git knows nothing of it, even if the cache lies in some repository
		b.Build.Commit, b.Build.Modified = release.Current().Commit, release.Current().Modified()
	}
	return b, nil
}

// addDecas is the one step of a run that may need other modules, and so a network.
func (c *runCommand) addDecas(b build) error {
	if path := b.source.Installed(c.Context(), "decas"); path != "" {
		return b.UseDistribution(path)
	}
	c.PrintErrln("Building decas, for the distribution.")
	err := b.AddDistribution(c.Context(), suitesource.Module+"/cmd/decas")
	if err != nil && strings.Contains(err.Error(), "go: downloading") {
		return errors.New("building decas needs NATS and other modules, which are not in Go's module cache and could not be downloaded; " +
			"run this once with a network")
	}
	return err
}
