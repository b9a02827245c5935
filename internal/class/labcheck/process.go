package labcheck

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"example.com/dodbench/internal/plumbing/child"
	"example.com/dodbench/internal/testbin"
)

const (
	maxOutput  = 64 << 20
	keptOutput = 128 << 10
	// How long the guard has to say where a program was, before that is killed.
	gracePeriod = 5 * time.Second
	ownFailure  = 93 // the grader's exit code when it cannot write its file

	exitedQuietly = "your code exited before the game was over (exit status 0)"
)

// An output keeps the end of what a program prints, and calls flooded if that is too much.
type output struct {
	testbin.Tail
	total   int
	flooded func()
}

func (o *output) Write(p []byte) (int, error) {
	if o.total += len(p); o.total > maxOutput {
		o.flooded()
	}
	return o.Tail.Write(p)
}

// run runs the grader in one of its modes. The process has ended when it returns.
func (p *program) run(parent context.Context, mode string, seed uint64, file string, timeout time.Duration) error {
	ctx, stop := context.WithCancelCause(parent)
	defer stop(nil)
	ctx, cancel := context.WithTimeoutCause(ctx, timeout, faultf(TimedOut,
		"your code timed out: it did not end within %v\nLook for a loop that never ends. On a very slow machine, raise --timeout.", timeout))
	defer cancel()
	printed := output{Tail: testbin.Tail{Limit: keptOutput}, flooded: func() {
		stop(faultf(Flooded, "your code printed more than %d MiB of output\nTake the printing out of its loop.", maxOutput>>20))
	}}

	cmd := p.command(ctx, mode, seed, file)
	cmd.Stdout, cmd.Stderr, cmd.WaitDelay = &printed, &printed, gracePeriod
	stdin, err := cmd.StdinPipe()
	if err != nil {
		return err
	}
	cmd.Cancel = stdin.Close
	err = cmd.Run()
	if err == nil || parent.Err() != nil {
		return parent.Err()
	}
	if f, stopped := errors.AsType[*fault](context.Cause(ctx)); stopped {
		_, stack := lastCrash(printed.String())
		return faultf(f.reason, "%s%s", f.message, p.calls(stack))
	}
	exit, ok := errors.AsType[*exec.ExitError](err)
	if !ok || exit.ExitCode() == ownFailure {
		return fmt.Errorf("running the grader: %w\n%s", err, quote(lastLine(printed.String())))
	}
	return p.crashFault(exit, printed.String())
}

// command leaves out the user's environment, so that GOGC and the like change nothing.
func (p *program) command(ctx context.Context, mode string, seed uint64, file string) *exec.Cmd {
	cmd := child.Command(ctx, p.executable(), mode, strconv.FormatUint(seed, 10), file)
	cmd.Dir, cmd.Env = p.dir, []string{"GOTRACEBACK=single"}
	return cmd
}

// ask runs a mode that writes JSON.
func (p *program) ask(ctx context.Context, mode string, seed uint64, timeout time.Duration, answer any) error {
	file := filepath.Join(p.dir, mode+".json")
	if err := p.run(ctx, mode, seed, file, timeout); err != nil {
		return err
	}
	data, err := os.ReadFile(file)
	if err != nil {
		return faultf(Exited, exitedQuietly)
	}
	return json.Unmarshal(data, answer)
}

func (p *program) crashFault(exit *exec.ExitError, printed string) *fault {
	cause, stack := lastCrash(printed)
	switch {
	case cause == "" || exit.ExitCode() != 2:
		last := ""
		if line := lastLine(printed); line != "" {
			last = "\nThe last that it printed:\n" + quote(line)
		}
		return faultf(Exited, "your code exited before the game was over (%v)%s", exit, last)
	case strings.HasPrefix(cause, "fatal error:") && strings.Contains(cause, "memory"):
		return faultf(NoMemory, "your code ran out of memory: it may hold 1 GiB\nLook for something that grows without end.%s", p.calls(stack))
	case strings.HasPrefix(cause, "fatal error: stack overflow"):
		return faultf(Panicked, "your code overflowed the stack\nLook for a recursion that never ends.%s", p.calls(stack))
	}
	return faultf(Panicked, "your code panicked\n%s%s", quote(cause), p.calls(stack))
}

func lastLine(text string) string {
	text = strings.TrimSpace(text)
	return text[strings.LastIndexByte(text, '\n')+1:]
}

// lastCrash returns the first line of the runtime's last words, and the rest.
func lastCrash(printed string) (cause, stack string) {
	at := max(strings.LastIndex(printed, "panic: "), strings.LastIndex(printed, "fatal error: "))
	if at >= 0 {
		cause, stack, _ = strings.Cut(printed[at:], "\n")
	}
	return cause, stack
}

var stackLine = regexp.MustCompile(`(?m)^\t(.+\.go):(\d+)`)

// calls lists the student's lines in a stack trace, the innermost first.
func (p *program) calls(stack string) string {
	const maxCalls = 4
	var calls []string
	for _, m := range stackLine.FindAllStringSubmatch(stack, -1) {
		number, _ := strconv.Atoi(m[2])
		// The runtime puts a loop with no instruction of its own at line 1.
		if line, ok := p.line(m[1], number); ok && number > 1 && len(calls) < maxCalls && !slices.Contains(calls, line.String()) {
			calls = append(calls, line.String())
		}
	}
	if len(calls) == 0 {
		return ""
	}
	return "\nIt was at:\n" + quote(strings.Join(calls, "\n"))
}
