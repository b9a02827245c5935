package bt

import (
	"errors"
	"fmt"
	"slices"
)

// A plan is a tree with its leaves bound: what every engine is built from.
type plan struct {
	steps    []step
	depth    int
	deferred []*jobs
	requests []Request // emitted since the start of the current call
}

// A step is a node of a plan.
type step struct {
	treeNode
	canRun    bool // false if it never returns Running, and so needs no state
	condition Condition
	action    Action // for a Deferred, it works the job table
	jobs      *jobs
}

func newPlan(t *Tree, bind Binder) (*plan, error) {
	p := &plan{steps: make([]step, len(t.nodes)), depth: t.depth}
	for i := range p.steps {
		s := &p.steps[i]
		if s.treeNode = t.nodes[i]; s.kind != kindLeaf {
			continue
		}
		if err := s.bind(bind); err != nil {
			return nil, s.errorf("leaf %s: %w", s.Type, err)
		}
		if s.jobs != nil {
			s.jobs.requests, s.action = &p.requests, Action{Tick: s.jobs.tick, Halt: s.jobs.halt}
			p.deferred = append(p.deferred, s.jobs)
		}
	}
	for i := len(p.steps) - 1; i >= 0; i-- {
		s := &p.steps[i]
		s.canRun = s.kind == kindAction || s.remembers()
		for _, child := range s.children {
			s.canRun = s.canRun || s.kind != kindConstant && p.steps[child].canRun
		}
	}
	return p, nil
}

func (s *step) bind(bind Binder) error {
	behavior, err := bind(s.public())
	if err != nil {
		return err
	}
	if behavior == nil {
		return errors.New("the game has no behavior for it")
	}
	behavior.attach(s)
	switch {
	case s.kind == kindCondition && s.condition.Test == nil:
		return errors.New("a Condition needs a Test or a TestSet function")
	case s.kind == kindAction && s.action.Tick == nil && s.jobs == nil:
		return errors.New("an Action needs a Tick or a TickSet function")
	}
	return nil
}

// reserve gives a list of requests room for a busy tick of 64*words agents.
func (p *plan) reserve(requests []Request, words int) []Request {
	if len(p.deferred) == 0 {
		return requests
	}
	return slices.Grow(requests[:0], 32+8*words)
}

// remembers reports whether an inner node has state beyond its children's.
func (s *step) remembers() bool {
	return s.kind == kindKeep || s.kind == kindLoop || s.kind == kindMemory || s.kind == kindParallel
}

// checked returns an action's result, if it is one that a tick may have.
func (s *step) checked(result Status) Status {
	if result-Success > Running-Success {
		s.refuse(result)
	}
	return result
}

//go:noinline
func (s *step) refuse(result Status) {
	panic(fmt.Sprintf("bt: action %s returned %v; it must return Success, Failure or Running", s.Type, result))
}
