package bt

import (
	"errors"
	"fmt"
)

// A Behavior is what a leaf does: a [Condition], an [Action] or a [Deferred].
//
// Engines differ in the order in which they take agents, but never in the order
// of one agent's leaves. So a game gets the same result from all of them, on
// any number of cores, if a leaf writes only to its own agent, and reads nothing
// that another agent's leaves write. Whatever reaches further is a Deferred.
type Behavior interface{ attach(*step) }

// A Condition is a leaf that succeeds or fails at once.
type Condition struct {
	// Test is required.
	Test func(a Agent) bool
	// TestSet is optional. The [Batch] engine calls it in place of Test. It adds to
	// passed, which starts empty, those agents for which Test holds. It may add
	// non-members too, which are ignored, and must not change agents.
	TestSet func(agents, passed Set)
}

// An Action is a leaf that runs game code during the tick, and may take many.
type Action struct {
	// Tick is required, and returns Success, Failure or Running. The flag is false
	// if the last call returned Running and the action was not halted since.
	Tick func(a Agent, fresh bool) Status
	// TickSet is optional. The [Batch] engine calls it in place of Tick. It adds
	// those agents that finish to succeeded or to failed, which start empty; the
	// rest are running. Non-members are ignored, and an agent in both has failed.
	// It must not change agents.
	TickSet func(agents, fresh, succeeded, failed Set)
	// Halt is optional. It is called when a running action is abandoned, which is
	// after the tick of the action that preempts it.
	Halt func(a Agent)
}

// A Deferred is an action that runs no game code during the tick. When fresh it
// emits a launch [Request]. It is then running until the first tick that reaches
// it after [Crowd.Answer]. If it is halted before the answer, it emits a cancel
// request. So every launch ends in one accepted answer or in one cancel.
type Deferred struct {
	// Tag is the game's own number for the work. Requests carry it.
	Tag int32
}

// A Binder gives a leaf its behavior. [NewCrowd] calls it once for each leaf, in
// pre-order, so this is the place to parse arguments. It returns nil, nil for a
// type that it does not know.
type Binder func(leaf Node) (Behavior, error)

// ByType returns a Binder for leaves that need no arguments.
func ByType(behaviors map[string]Behavior) Binder {
	return func(leaf Node) (Behavior, error) { return behaviors[leaf.Type], nil }
}

func (c Condition) attach(s *step) { s.kind, s.condition = kindCondition, c }

func (a Action) attach(s *step) { s.kind, s.action = kindAction, a }

func (d Deferred) attach(s *step) {
	s.kind, s.jobs = kindAction, &jobs{node: int32(s.Index), tag: d.Tag}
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
		return errors.New("a Condition needs a Test function")
	case s.kind == kindAction && s.action.Tick == nil && s.jobs == nil:
		return errors.New("an Action needs a Tick function")
	}
	return nil
}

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
			s.action = s.jobs.action(&p.requests)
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

func (s *step) refuse(result Status) {
	panic(fmt.Sprintf("bt: action %s returned %v; it must return Success, Failure or Running", s.Type, result))
}
