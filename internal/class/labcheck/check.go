// Package labcheck grades a student's folder. It runs the student's code.
//
//	the student's Go files ─┬─ native ──> a transcript ──┐
//	+ the grader's module   └─ simulated ──> another ────┴─> the judge: the starter,
//	                               │                         in a process of its own
//	                               └─> counts, against the starter's
//
// Nothing that the student's program prints, and no exit code, is taken for a verdict.
package labcheck

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"example.com/dodbench/internal/class/lab"
	"example.com/dodbench/internal/plumbing/scratch"
	"example.com/dodbench/internal/render/human"
	"example.com/dodbench/internal/testbin/gotool"
)

// DefaultTimeout is many times what a starter needs on a slow machine.
const DefaultTimeout = 30 * time.Second

// A Checker grades folders one after another. The caller closes it.
type Checker struct {
	Seed    uint64        // of the fresh games
	Timeout time.Duration // for the native games; a simulation has four times as long

	temp     *scratch.Dir
	starters map[string]*program // by lab
}

// Close removes the Checker's temporary files.
func (c *Checker) Close() error { return c.temp.Close() }

// Check only reads dir. If ctx ends, the verdict is CannotGrade.
func (c *Checker) Check(ctx context.Context, dir string) Result {
	r := Result{Dir: dir, Verdict: Pass, Message: "the state is right, and every budget is met"}
	err := c.grade(gotool.Isolated(ctx), &r)
	err = cmp.Or(ctx.Err(), err)
	if f, ok := errors.AsType[*fault](err); ok {
		r.Verdict, r.Reason, r.Message, r.Difference = NotYet, f.reason, f.message, f.difference
	} else if err != nil {
		r.Verdict, r.Message = CannotGrade, err.Error()
	}
	return r
}

func (c *Checker) grade(ctx context.Context, r *Result) error {
	l, err := lab.Open(r.Dir)
	if err != nil {
		return err
	}
	r.Lab = l.Name
	starter, err := c.starter(ctx, l)
	if err != nil {
		return err
	}
	r.Go = starter.goVersion
	r.Notes = changedRules(l, r.Dir)
	code, err := readCode(r.Dir, starter.goVersion)
	if err != nil {
		return err
	}
	yours, err := c.build(ctx, l, code)
	if err != nil {
		return err
	}
	defer yours.remove()
	if err := yours.checkState(ctx, starter, c.Seed); err != nil {
		return err
	}
	if r.Costs, err = c.costs(ctx, yours, starter); err != nil {
		return err
	}
	// The timed game is larger than any that is graded, so it cannot change the mark.
	if err := yours.ask(ctx, "time", c.Seed, c.Timeout/3, &r.Time); err != nil {
		r.Notes = append(r.Notes, "The larger game that is only timed failed: "+err.Error())
	}

	var over []string
	for _, cost := range r.Costs {
		if !cost.Met {
			over = append(over, cost.Metric.Label())
		}
	}
	if len(over) > 0 {
		return faultf(OverBudget, "the state is right, but a tick is over budget for %s", human.List(over))
	}
	return nil
}

// starter returns the lab's starter, built. If that fails, the fault is the machine's.
func (c *Checker) starter(ctx context.Context, l lab.Lab) (*program, error) {
	if p := c.starters[l.Name]; p != nil {
		return p, nil
	}
	if c.temp == nil {
		temp, err := scratch.New()
		if err != nil {
			return nil, err
		}
		c.temp, c.starters = temp, map[string]*program{}
	}
	p, err := c.build(ctx, l, l.Starter())
	if err == nil {
		p.goVersion, err = gotool.Version(ctx, p.dir)
	}
	if err != nil {
		return nil, starterError("build", err)
	}
	c.starters[l.Name] = p
	return p, nil
}

// starterError keeps a fault of the starter from being taken for the student's.
func starterError(verb string, err error) error {
	if errors.Is(err, gotool.ErrNoGo) {
		return err
	}
	return fmt.Errorf("this machine cannot %s the lab's own starter, which needs Go 1.26 or later: %s", verb, err.Error())
}
