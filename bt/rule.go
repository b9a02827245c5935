package bt

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
)

// A kind is a family of node types that the engines treat alike.
type kind uint8

const (
	kindLeaf      kind = iota // not yet bound
	kindCondition             // a leaf bound to a Condition
	kindAction                // a leaf bound to an Action or a Deferred
	kindConstant              // AlwaysSuccess, AlwaysFailure, a loop of 0 cycles
	kindMap                   // Inverter, ForceSuccess, ForceFailure, SubTree
	kindSequence              // Sequence, Fallback
	kindReactive              // ReactiveSequence, ReactiveFallback
	kindKeep                  // KeepRunningUntilFailure
	kindLoop                  // Repeat, RetryUntilSuccessful
	kindMemory                // SequenceWithMemory
	kindParallel
)

const (
	typeSubTree  = "SubTree"
	argCycles    = "num_cycles"
	argAttempts  = "num_attempts"
	argSuccesses = "success_count"
	argFailures  = "failure_count"
)

// A rule is all that an engine needs to know about how a node behaves.
type rule struct {
	kind kind
	// goOn is the child's result that moves a sequence or a loop on, and so its
	// own result at the end. It is also the result of a constant.
	goOn Status
	// results maps a child's result to that of a kindMap node.
	results [4]Status
	// goal is a loop's cycles (-1: endless), or the successes a Parallel needs.
	goal int32
	// A Parallel fails at either of two counts of failures.
	failAt, outOfReach int32
}

// parallelResult is a Parallel's verdict after a child's tick.
func (r *rule) parallelResult(successes, failures int32) Status {
	switch {
	case successes >= r.goal:
		return Success
	case failures == r.failAt || failures == r.outOfReach:
		return Failure
	}
	return Running
}

// counts reports whether the node has a [NodeState.Count].
func (r *rule) counts() bool {
	return r.kind == kindMemory || r.kind == kindParallel || r.kind == kindLoop && r.goal > 0
}

func mapping(success, failure Status) rule {
	return rule{kind: kindMap, results: [4]Status{Success: success, Failure: failure, Running: Running}}
}

// builtins has every node type that is not a leaf of the game's.
var builtins = map[string]rule{
	"AlwaysSuccess":           {kind: kindConstant, goOn: Success},
	"AlwaysFailure":           {kind: kindConstant, goOn: Failure},
	"Sequence":                {kind: kindSequence, goOn: Success},
	"Fallback":                {kind: kindSequence, goOn: Failure},
	"ReactiveSequence":        {kind: kindReactive, goOn: Success},
	"ReactiveFallback":        {kind: kindReactive, goOn: Failure},
	"SequenceWithMemory":      {kind: kindMemory, goOn: Success},
	"Parallel":                {kind: kindParallel},
	"Repeat":                  {kind: kindLoop, goOn: Success},
	"RetryUntilSuccessful":    {kind: kindLoop, goOn: Failure},
	"KeepRunningUntilFailure": {kind: kindKeep},
	"Inverter":                mapping(Failure, Success),
	"ForceSuccess":            mapping(Success, Success),
	"ForceFailure":            mapping(Failure, Failure),
	typeSubTree:               mapping(Success, Failure),
}

// checkChildren reports a node type that cannot have that many children.
func checkChildren(typ string, children int) error {
	switch builtins[typ].kind {
	case kindLeaf:
		if children > 0 {
			return fmt.Errorf("unknown control node %q", typ)
		}
	case kindConstant:
		if children > 0 {
			return fmt.Errorf("%s takes no children, and has %d", typ, children)
		}
	case kindMap, kindKeep, kindLoop:
		if children != 1 {
			return fmt.Errorf("%s needs exactly one child, and has %d", typ, children)
		}
	default:
		if children == 0 {
			return fmt.Errorf("%s needs at least one child", typ)
		}
	}
	return nil
}

// ruleFor checks a node's children and arguments, and returns its rule.
func ruleFor(typ string, args map[string]string, children int) (rule, error) {
	r := builtins[typ]
	err := checkChildren(typ, children)
	if err != nil || r.kind == kindLeaf || typ == typeSubTree {
		return r, err
	}
	var known []string
	switch {
	case r.kind == kindParallel:
		known = []string{argSuccesses, argFailures}
		err = r.setThresholds(args, children)
	case r.kind == kindLoop && r.goOn == Success:
		known = []string{argCycles}
		err = r.setCycles(args, argCycles)
	case r.kind == kindLoop:
		known = []string{argAttempts}
		err = r.setCycles(args, argAttempts)
	}
	for _, key := range slices.Sorted(maps.Keys(args)) {
		if !slices.Contains(known, key) {
			return r, fmt.Errorf("%s has no argument %q; it takes %s", typ, key, strings.Join(append(known, "name"), ", "))
		}
	}
	if err != nil {
		return r, fmt.Errorf("%s: %w", typ, err)
	}
	return r, nil
}

func (r *rule) setCycles(args map[string]string, key string) error {
	text, ok := args[key]
	if !ok {
		return fmt.Errorf("%s is missing", key)
	}
	cycles, err := strconv.ParseInt(strings.TrimSpace(text), 10, 32)
	if err != nil || cycles < -1 {
		return fmt.Errorf("%s=%q is not a whole number from -1 to %d", key, text, math.MaxInt32)
	}
	if r.goal = int32(cycles); cycles == 0 {
		r.kind = kindConstant
	}
	return nil
}

func (r *rule) setThresholds(args map[string]string, children int) (err error) {
	if r.goal, err = threshold(args, argSuccesses, -1, children); err != nil {
		return err
	}
	r.outOfReach = int32(children) - r.goal + 1
	r.failAt, err = threshold(args, argFailures, 1, children)
	return err
}

func threshold(args map[string]string, key string, count int64, children int) (int32, error) {
	if text, ok := args[key]; ok {
		var err error
		if count, err = strconv.ParseInt(strings.TrimSpace(text), 10, 32); err != nil {
			return 0, fmt.Errorf("%s=%q is not a whole number up to the number of children", key, text)
		}
	}
	if count > int64(children) {
		return 0, fmt.Errorf("%s=%d is above the number of children, %d", key, count, children)
	}
	if count < 0 {
		count = max(0, int64(children)+count+1)
	}
	return int32(count), nil
}
