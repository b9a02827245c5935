package testbin

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"
)

// ErrSkipped is matched by the Err of a benchmark that skipped itself.
var ErrSkipped = errors.New("skipped")

// A Benchmark is an entry of a list.
type Benchmark struct {
	Name string // in full, without the GOMAXPROCS suffix
	Err  error  // why it has no result, if a single op showed that
}

// A Selection is some benchmarks of a test binary.
type Selection struct {
	Pattern string        // as for go test -bench
	Args    []string      // further flags for the binary
	Timeout time.Duration // for each benchmark; 0 means no limit
}

// A Pass runs one op of each benchmark with some flags for the binary, until its process
// ends. If that was early, it returns the error, and the benchmark to blame if there is one.
type Pass func(args []string) (found []Benchmark, culprit string, err error)

// ListBy makes passes until one reaches the end, so that a benchmark which takes its
// process down hides none of the others. With an error it returns those that it found.
func ListBy(ctx context.Context, args []string, pass Pass) ([]Benchmark, error) {
	var all []Benchmark
	for {
		var seen []string
		for _, b := range all {
			seen = append(seen, Exactly(b.Name))
		}
		found, culprit, err := pass(alsoSkipping(args, seen))
		all = append(all, found...)
		if ctx.Err() != nil {
			return all, ctx.Err()
		}
		// Skipping one that was already blamed would get no further.
		if err == nil || culprit == "" || slices.Contains(seen, Exactly(culprit)) {
			return all, err
		}
		all = append(all, Benchmark{culprit, err})
	}
}

// alsoSkipping returns args with more patterns to skip. Only the last -test.skip
// counts, so the new one repeats the user's.
func alsoSkipping(args, patterns []string) []string {
	var own string
	for i, arg := range args {
		name, value, joined := strings.Cut(arg, "=")
		if name != "-test.skip" && name != "--test.skip" {
			continue
		}
		if own = value; !joined && i+1 < len(args) {
			own = args[i+1]
		}
	}
	if own != "" {
		patterns = slices.Concat(patterns, []string{own})
	}
	return slices.Concat(args, []string{"-test.skip=" + strings.Join(patterns, "|")})
}

// List returns the selected benchmarks, in the order of go test. Sub-benchmarks are
// known only by running their parents, so each runs for one op.
func (b *Binary) List(ctx context.Context, s Selection) ([]Benchmark, error) {
	return ListBy(ctx, s.Args, func(args []string) ([]Benchmark, string, error) {
		output, err := b.runBriefly(ctx, Selection{s.Pattern, args, s.Timeout})
		t := readTranscript(output)
		if t.reachedVerdict && (err == nil || slices.ContainsFunc(t.found, Benchmark.Failed)) {
			return t.found, "", nil
		}
		cause := Cause(err, output[max(0, strings.LastIndex(output, beginsMark)):])
		culprit := b.culprit(ctx, s, t, cause)
		return slices.DeleteFunc(t.found, func(f Benchmark) bool { return f.Name == culprit }), culprit, cause
	})
}

// Failed reports whether the benchmark has no result and did not skip itself.
func (b Benchmark) Failed() bool { return b.Err != nil && !errors.Is(b.Err, ErrSkipped) }

func (b *Binary) runBriefly(ctx context.Context, s Selection, flags ...string) (string, error) {
	c := b.Command(s.Pattern, slices.Concat(s.Args, []string{"-test.v=test2json", Ops(1)}, flags)...)
	c.Timeout = s.Timeout
	output, err := Run(ctx, c)
	return errorMarks.Replace(output), err
}

// errorMarks removes the bytes that Go 1.27 puts around the text of an error.
var errorMarks = strings.NewReplacer("\x0f", "", "\x0e", "")

// culprit returns the benchmark that ended a process: as a rule the one that was
// running. But package testing may go on to the next ones while a panic unwinds, so
// a panic belongs to the last that also panics on its own.
func (b *Binary) culprit(ctx context.Context, s Selection, t transcript, cause error) string {
	isPanic := func(err error) bool { return strings.HasPrefix(err.Error(), "panic: ") }
	if !isPanic(cause) {
		return t.running
	}
	for _, name := range slices.Backward(t.begun) {
		s.Pattern = Exactly(name)
		// A second op keeps the process from ending before the panic is printed.
		if output, err := b.runBriefly(ctx, s, Ops(2)); isPanic(Cause(err, output)) {
			return name
		}
	}
	return t.running
}

// With -test.v=test2json, package testing puts this byte before each line of its own.
const (
	mark       = "\x16"
	beginsMark = mark + "=== RUN "
)

var markedLine = regexp.MustCompile(mark + `(=== RUN|=== NAME|--- FAIL:|--- SKIP:|--- BENCH:|PASS|FAIL) *(\S*)\r?\n`)

// A transcript is what the output of a pass tells.
type transcript struct {
	begun          []string
	found          []Benchmark
	running        string // the innermost that has not ended, as far as can be told
	reachedVerdict bool
}

func readTranscript(output string) (t transcript) {
	logStart := 0
	for _, at := range markedLine.FindAllStringSubmatchIndex(output, -1) {
		event, name, log := output[at[2]:at[3]], output[at[4]:at[5]], output[logStart:at[0]]
		switch event {
		case "=== RUN":
			t.begun, t.running, logStart = append(t.begun, name), name, at[1]
		case "=== NAME":
			if followsResult := name == ""; followsResult && t.running != "" {
				t.end(t.running, nil)
			}
		case "--- SKIP:":
			t.end(name, fmt.Errorf("%w by the benchmark itself%s", ErrSkipped, Quote(lastTelling(log))))
		case "--- FAIL:":
			t.fail(name, log)
		case "PASS", "FAIL":
			t.reachedVerdict = true
		}
	}
	return t
}

// fail passes over a parent that fails only because a sub-benchmark has.
func (t *transcript) fail(name, log string) {
	if slices.ContainsFunc(t.found, func(b Benchmark) bool { return b.Failed() && strings.HasPrefix(b.Name, name+"/") }) {
		return
	}
	t.end(name, errors.New(cmp.Or(lastTelling(log), "it failed, and gave no reason")))
}

func (t *transcript) end(name string, err error) {
	// With -test.count or -test.cpu, it ends several times.
	if last := len(t.found) - 1; last < 0 || t.found[last].Name != name {
		t.found = append(t.found, Benchmark{name, err})
	}
	t.running = ""
}
