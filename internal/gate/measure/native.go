package measure

import (
	"cmp"
	"context"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"example.com/dodbench/internal/results"
	"example.com/dodbench/internal/testbin"
)

// find adds the benchmarks that match the pattern, and those that fail.
func (p *program) find(ctx context.Context) {
	c := p.config
	found, err := p.List(ctx, testbin.Selection{Pattern: c.Bench, Args: c.args(p.ImportPath, ""), Timeout: c.Timeout})
	for _, b := range found {
		if b.Err == nil {
			p.benchmarks = append(p.benchmarks, b.Name)
		} else if b.Failed() {
			p.failures = append(p.failures, failure{b.Name, b.Err})
		}
	}
	if err != nil {
		p.failures = append(p.failures, failure{err: err})
	}
}

// execute runs one benchmark in a process of its own. It returns the output with an error too.
func (p *program) execute(ctx context.Context, bench string, env []string, flags ...string) (string, error) {
	command := p.Command(testbin.Exactly(bench), append(flags, p.config.args(p.ImportPath, bench)...)...)
	command.Env, command.Timeout = append(command.Env, env...), p.config.Timeout
	return testbin.Run(ctx, command)
}

// A nativeResult is one run of one benchmark.
type nativeResult struct {
	*results.Entry
	ops   int
	units func(string) results.Unit
}

// runNative runs one benchmark in a process of its own, for a length of -benchtime.
func (p *program) runNative(ctx context.Context, bench, length string, env []string, flags ...string) (nativeResult, error) {
	output, err := p.execute(ctx, bench, env, append(flags, "-test.benchtime="+length)...)
	set, readErr := results.Read(strings.NewReader(output), p.ImportPath)
	at := slices.IndexFunc(set.Entries, func(e *results.Entry) bool { return e.FullName == bench || e.Name == bench })
	if err = cmp.Or(err, readErr); err != nil || at < 0 || len(set.Failures) > 0 {
		return nativeResult{}, testbin.Cause(err, output)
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
	for _, key := range []string{"goos", "goarch", "pkg", "cpu", "simd"} {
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
