package testbin

import (
	"cmp"
	"errors"
	"fmt"
	"os/exec"
	"regexp"
	"slices"
	"strings"
)

// A Tail keeps at least the last Limit bytes that are written to it.
type Tail struct {
	Limit int
	text  []byte
}

func (t *Tail) Write(p []byte) (int, error) {
	if len(t.text) > 2*t.Limit {
		t.text = append(t.text[:0], t.text[len(t.text)-t.Limit:]...)
	}
	t.text = append(t.text, p...)
	return len(p), nil
}

func (t *Tail) String() string { return string(t.text) }

// Reset forgets what was written.
func (t *Tail) Reset() { t.text = t.text[:0] }

// telling may start in mid-line: a crash follows whatever was printed last, such as a result's name.
var telling = regexp.MustCompile(`(?:panic: |fatal error: |flag provided but not defined|\S+\.go:\d+: ).*`)

func lastTelling(output string) string {
	if lines := telling.FindAllString(output, -1); lines != nil {
		return lines[len(lines)-1]
	}
	return ""
}

// Cause returns one line on why a process gave no result, from its error, which may be nil, and its output.
func Cause(err error, output string) error {
	if _, exited := errors.AsType[*exec.ExitError](err); err != nil && !exited {
		return err
	}
	if line := lastTelling(output); line != "" {
		return errors.New(line)
	}
	output = strings.TrimSpace(output)
	last := output[strings.LastIndexByte(output, '\n')+1:]
	return fmt.Errorf("%w, after printing %.200q", cmp.Or(err, errors.New("it gave no result")), last)
}

// routine matches the lines that a test binary prints when all is well.
var routine = regexp.MustCompile(`^(goos:|goarch:|pkg:|cpu:|Unit |Benchmark\S*\s*$|PASS$|FAIL$|\s*$)`)

// Explain adds the start of what went wrong to an error. It returns nil for nil.
func Explain(err error, output string) error {
	if err == nil {
		return nil
	}
	unusual := slices.DeleteFunc(strings.Split(output, "\n"), routine.MatchString)
	return fmt.Errorf("%w%s", err, Quote(strings.Join(unusual, "\n")))
}

// Quote indents the first lines of some output, to follow a sentence.
func Quote(output string) string {
	const mostLines = 20
	if output = strings.TrimSpace(output); output == "" {
		return ""
	}
	lines := strings.Split(output, "\n")
	if len(lines) > mostLines {
		lines = append(lines[:mostLines], "...")
	}
	return ":\n    " + strings.Join(lines, "\n    ")
}
