package callgrind

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"example.com/dodbench/internal/testbin/gotool"
)

// What a test binary prints with -test.v as a benchmark begins, and when all have ended.
var (
	beginning = regexp.MustCompile(`(?m)^Benchmark\S*$`)
	verdict   = regexp.MustCompile(`(?m)(PASS|FAIL)$`)
)

// List returns the benchmarks that match a pattern of go test -bench, by running
// one op of each natively. With an error it returns those that it found.
func (p *Program) List(ctx context.Context, pattern string, args []string, timeout time.Duration) ([]string, error) {
	var names, fatal []string
	var failures error
	for {
		var seen []string
		for _, name := range slices.Concat(names, fatal) {
			seen = append(seen, gotool.ExactPattern(name))
		}
		command := p.command(pattern, append([]string{"-test.skip=" + strings.Join(seen, "|")}, args...))
		output, err := p.converse(ctx, command, nil, timeout, func(_ bool, name string) (int64, error) {
			if name != "" && !slices.Contains(names, name) { // testing.Benchmark gives no name
				names = append(names, name)
			}
			return 0, nil
		})
		begun := beginning.FindAllString(output, -1)
		if ctx.Err() != nil || len(begun) == 0 || verdict.MatchString(output) {
			return names, errors.Join(failures, err)
		}
		// The last one took the process down. Go on after it, in a new one.
		name := begun[len(begun)-1]
		if slices.Contains(fatal, name) {
			return names, failures
		}
		fatal = append(fatal, name)
		failures = errors.Join(failures, fmt.Errorf("%s: %w", name, cmp.Or(err, errors.New("it ended the test binary early"))))
	}
}
