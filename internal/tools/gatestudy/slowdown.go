package main

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"example.com/dodbench/internal/gate"
	"example.com/dodbench/internal/gate/measure"
)

// The benchmark that is slowed unseen. It does much in a cycle, so a chain of
// slow instructions adds to its time and hardly to their number.
const slowedForm, slowedPattern = "rockets/soa", "Rockets/form=soa$"

// rootsPerLink is how many square roots one step of that chain takes.
const rootsPerLink = 8

// slowedDown adds a chain of square roots, each of which waits for the one before.
func slowedDown(links int) edit {
	chain := strings.Repeat("math.Sqrt(", rootsPerLink) + "x + 2" + strings.Repeat(")", rootsPerLink)
	const declarations = "import \"math\"\n\nvar studyRoot float64\n\n" +
		"//go:noinline\nfunc studyWait() { x := studyRoot; for range %d { x = %s }; studyRoot = x }"
	return planted(fmt.Sprintf("%d square roots in a tick", links*rootsPerLink), fmt.Sprintf(declarations, links, chain),
		in(inTick("soa/rockets.go", "f *fleet", "studyWait()"), slowedForm))
}

// calibratedSlowdown returns the edit that adds 2% to a tick on this machine. It times a
// chain long enough to be plain, and scales that down.
func calibratedSlowdown(ctx context.Context, s *study) (edits []edit, err error) {
	const slowdown, trialLinks, rounds = 0.02, 400, 32
	c := s.config
	c.Bench, c.Samples, c.SkipCounts = slowedPattern, rounds, true
	base, trial, err := s.build(ctx, slowedDown(trialLinks), &c)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, trial.Close()) }()
	outcome, err := measure.Compare(ctx, base, trial, &c, gate.Options{})
	if err != nil {
		return nil, err
	}
	at := slices.IndexFunc(outcome.Report.Rows, func(row gate.Row) bool { return row.Unit == unitTime })
	if at < 0 || outcome.Report.Rows[at].Verdict != gate.Regressed {
		return nil, fmt.Errorf("%d square roots do not slow %s down", trialLinks*rootsPerLink, slowedForm)
	}
	return []edit{slowedDown(int(math.Round(trialLinks * slowdown / outcome.Report.Rows[at].Change())))}, nil
}
