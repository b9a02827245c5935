// Package bttrace runs a behavior tree without a game, and tells what happened.
//
// A trace has a line for each tick:
//
//	n1:S +n2:R -> RUNNING        n1 was running and succeeded; n2 started and is running
//	+n1:R halt(n2) -> RUNNING    n1 started, and n2 was halted
package bttrace

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"strings"

	"example.com/dodbench/bt"
)

// letters has the initial of each status, from bt.Success on.
const letters = "SFR"

// Agent is the one agent of a Tracer's crowd.
const Agent bt.Agent = 0

// A Tracer ticks one agent. A leaf <Step returns="RRS"/> gives the next letter on
// each call and starts over after the last. Other leaves give seeded results.
type Tracer struct {
	// Crowd holds Agent, whose state may be inspected between ticks.
	Crowd *bt.Crowd

	seed   uint64
	events []string
}

// New returns a tracer before its first tick.
func New(tree *bt.Tree, engine bt.Engine, seed uint64) (*Tracer, error) {
	t := &Tracer{seed: seed}
	var err error
	if t.Crowd, err = bt.NewCrowd(tree, t.bind, bt.Options{Engine: engine}); err != nil {
		return nil, err
	}
	t.Crowd.Add(Agent)
	return t, nil
}

// Tick ticks once and returns that line of the trace.
func (t *Tracer) Tick() string {
	t.events = t.events[:0]
	t.Crowd.Tick()
	return strings.Join(append(t.events, "->", t.Crowd.Status(Agent).String()), " ")
}

// Print writes the lines of the next ticks, or stops when ctx ends.
func (t *Tracer) Print(ctx context.Context, w io.Writer, ticks int) error {
	out := bufio.NewWriter(w)
	for ; ticks > 0 && ctx.Err() == nil; ticks-- {
		if _, err := fmt.Fprintln(out, t.Tick()); err != nil {
			return err
		}
	}
	return cmp.Or(out.Flush(), ctx.Err())
}

func (t *Tracer) bind(leaf bt.Node) (bt.Behavior, error) {
	next, err := t.results(leaf)
	if err != nil {
		return nil, err
	}
	label := cmp.Or(leaf.Name, leaf.Type)
	return bt.Action{
		Tick: func(_ bt.Agent, fresh bool) bt.Status {
			letter := next()
			event := label + ":" + string(letter)
			if fresh {
				event = "+" + event
			}
			t.events = append(t.events, event)
			return bt.Success + bt.Status(strings.IndexByte(letters, letter))
		},
		Halt: func(bt.Agent) { t.events = append(t.events, "halt("+label+")") },
	}, nil
}

// results returns the source of a leaf's letters.
func (t *Tracer) results(leaf bt.Node) (next func() byte, err error) {
	if leaf.Type != "Step" {
		odds := "SSSFRR" // mostly success, so that a trace gets far into sequences
		if leaf.Condition {
			odds = "SSF"
		}
		source := rand.NewPCG(t.seed, uint64(leaf.Index))
		return func() byte { return odds[source.Uint64()%uint64(len(odds))] }, nil
	}
	script, calls := leaf.Args["returns"], 0
	if script == "" {
		return nil, errors.New(`it needs a script, such as returns="RRS"`)
	}
	if strings.Trim(script, letters) != "" {
		return nil, fmt.Errorf("returns=%q may hold only the letters S, F and R", script)
	}
	return func() byte {
		calls++
		return script[(calls-1)%len(script)]
	}, nil
}
