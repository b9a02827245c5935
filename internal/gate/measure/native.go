package measure

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os/exec"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"example.com/dodbench/internal/results"
	"example.com/dodbench/internal/testbin/gotool"
)

// A transcript is what a test binary printed.
type transcript struct {
	text  bytes.Buffer
	begun func() // is called when a benchmark announces itself
}

// announcement is what a benchmark prints with -test.v as it begins.
var announcement = regexp.MustCompile(`(?m)^Benchmark\S*$`)

func (t *transcript) Write(p []byte) (int, error) {
	const most = 32 << 20
	if t.text.Len() > 2*most {
		t.text.Next(t.text.Len() - most)
	}
	if announcement.Match(p) {
		t.begun()
	}
	return t.text.Write(p)
}

// execute runs the native test binary, and allows each benchmark the timeout.
// It returns the output with an error too.
func (p *program) execute(ctx context.Context, env []string, args ...string) (string, error) {
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	limit := p.config.Timeout
	watchdog := time.AfterFunc(limit, func() { stop(fmt.Errorf("it did not end within %v; --timeout allows more", limit)) })
	defer watchdog.Stop()
	output := &transcript{begun: func() { watchdog.Reset(limit) }}
	cmd := exec.CommandContext(ctx, p.native, append([]string{"-test.run=^$"}, args...)...)
	cmd.Dir, cmd.Stdout, cmd.Stderr, cmd.WaitDelay = p.Dir, output, output, time.Second
	cmd.Env = slices.Concat(cmd.Environ(), p.Env, env)
	err := cmd.Run()
	if errors.Is(err, exec.ErrWaitDelay) { // it passed, and left a child running
		err = nil
	}
	return output.text.String(), cmp.Or(context.Cause(ctx), err)
}

// find adds the benchmarks that match a pattern, with the harness's flags for
// the given one. After one that ends the process it goes on in another.
func (p *program) find(ctx context.Context, pattern, bench string) {
	var seen []string
	for ctx.Err() == nil {
		flags := []string{"-test.v", "-test.benchtime=1x", "-test.bench=" + pattern, "-test.skip=" + strings.Join(seen, "|")}
		output, err := p.execute(ctx, nil, append(flags, p.config.args(p.ImportPath, bench)...)...)
		set, readErr := results.Read(strings.NewReader(output), p.ImportPath)
		before := len(p.failures)
		for _, e := range set.Entries {
			p.benchmarks, seen = append(p.benchmarks, e.Name), append(seen, gotool.ExactPattern(e.Name))
		}
		for _, f := range set.Failures {
			if f.Kind == results.Failed && f.FullName != "" && strings.Contains(output, "--- FAIL: "+f.FullName) {
				p.failures = append(p.failures, failure{f.FullName, errors.New(cmp.Or(f.Message, "it gave no reason"))})
				seen = append(seen, gotool.ExactPattern(f.FullName))
			}
		}
		if readErr == nil && (err == nil && !hasCutShort(set) || len(p.failures) > before && strings.HasSuffix(output, "FAIL\n")) {
			return
		}
		culprit := p.culprit(ctx, explain(cmp.Or(err, readErr), output), output, seen)
		if p.failures = append(p.failures, culprit); culprit.bench == "" {
			return
		}
		seen = append(seen, gotool.ExactPattern(culprit.bench))
	}
}

// culprit returns the benchmark that ended a process: as a rule the last that
// began. But package testing may go on to the next ones while a panic unwinds,
// so a panic belongs to the last that also panics on its own.
func (p *program) culprit(ctx context.Context, cause error, output string, seen []string) failure {
	begun := announcement.FindAllString(output, -1)
	isSeen := func(bench string) bool { return slices.Contains(seen, gotool.ExactPattern(bench)) }
	for _, bench := range slices.Backward(begun) {
		if !isPanic(cause) || isSeen(bench) {
			continue
		}
		if _, err := p.runNative(ctx, bench, times(2), nil); isPanic(err) {
			return failure{bench, err}
		}
	}
	if len(begun) == 0 || isSeen(begun[len(begun)-1]) {
		return failure{err: cause}
	}
	return failure{begun[len(begun)-1], cause}
}

func isPanic(err error) bool { return err != nil && strings.HasPrefix(err.Error(), "panic: ") }

func hasCutShort(set results.Set) bool {
	return slices.ContainsFunc(set.Failures, func(f results.Failure) bool { return f.Kind == results.CutShort })
}

// telling may start in mid-line: a crash follows whatever was printed last, such as a result's name.
var telling = regexp.MustCompile(`(?:panic: |fatal error: |flag provided but not defined|\S+\.go:\d+: ).*`)

// explain adds to an error the line of the output that says most.
func explain(err error, output string) error {
	if _, exited := errors.AsType[*exec.ExitError](err); err != nil && !exited {
		return err
	}
	if lines := telling.FindAllString(output, -1); lines != nil {
		return errors.New(lines[len(lines)-1])
	}
	last := output[strings.LastIndexByte(strings.TrimSpace(output), '\n')+1:]
	return fmt.Errorf("%w, after printing %.200q", cmp.Or(err, errors.New("it gave no result")), strings.TrimSpace(last))
}

// A nativeResult is one run of one benchmark.
type nativeResult struct {
	*results.Entry
	ops   int
	units func(string) results.Unit
}

// runNative runs one benchmark in a process of its own, for a length of -benchtime.
func (p *program) runNative(ctx context.Context, bench, length string, env []string, flags ...string) (nativeResult, error) {
	flags = append(flags, "-test.bench="+gotool.ExactPattern(bench), "-test.benchtime="+length)
	output, err := p.execute(ctx, env, append(flags, p.config.args(p.ImportPath, bench)...)...)
	set, readErr := results.Read(strings.NewReader(output), p.ImportPath)
	at := slices.IndexFunc(set.Entries, func(e *results.Entry) bool { return e.FullName == bench || e.Name == bench })
	if err = cmp.Or(err, readErr); err != nil || at < 0 || len(set.Failures) > 0 {
		return nativeResult{}, explain(err, output)
	}
	r := nativeResult{Entry: set.Entries[at], ops: 1, units: set.Unit}
	if counts := opsBeforeTime.FindAllStringSubmatch(output, -1); counts != nil {
		r.ops, _ = strconv.Atoi(counts[len(counts)-1][1])
	}
	return r, nil
}

var opsBeforeTime = regexp.MustCompile(`(?m)(?:^|\t) *([1-9]\d{0,9})\t *\S+ \S`)

func times(ops int) string { return strconv.Itoa(ops) + "x" }

// sample keeps some of a result's units.
func (r nativeResult) sample(toolchain string, keep func(unit string) bool) sample {
	s := sample{suffix: r.Procs, ops: r.ops, header: "go: " + toolchain + "\n"}
	for _, key := range []string{"goos", "goarch", "cpu", "simd"} {
		if value := r.Config.Get(key); value != "" {
			s.header += key + ": " + value + "\n"
		}
	}
	for _, m := range r.Metrics {
		if len(m.Values) > 0 && keep(m.Unit) {
			s.values = append(s.values, value{m.Unit, r.units(m.Unit), m.Values[0]})
		}
	}
	return s
}
