package runner

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"os/exec"
	"strings"
	"time"

	"example.com/dodbench/internal/suite"
)

// A process is a test binary that runs with [suite.PauseFlag]. Between the calls
// of its methods it is paused or has ended.
type process struct {
	cmd     *exec.Cmd
	input   io.Writer
	lines   *bufio.Reader // of standard output and standard error
	timeout time.Duration // of each stretch between pauses
	ctx     context.Context
	kill    context.CancelCauseFunc

	output strings.Builder
	ended  bool
	err    error
}

// start returns when the process first pauses. The caller must call finish.
func start(ctx context.Context, program, dir string, args []string, timeout time.Duration) *process {
	p := &process{timeout: timeout}
	p.ctx, p.kill = context.WithCancelCause(ctx)
	p.cmd = exec.CommandContext(p.ctx, program, args...)
	p.cmd.Dir = dir
	if p.err = p.launch(); p.err != nil {
		p.ended = true
		return p
	}
	p.follow()
	return p
}

func (p *process) launch() (err error) {
	if p.input, err = p.cmd.StdinPipe(); err != nil {
		return err
	}
	output, err := p.cmd.StdoutPipe()
	if err != nil {
		return err
	}
	p.lines, p.cmd.Stderr = bufio.NewReader(output), p.cmd.Stdout
	return p.cmd.Start()
}

// follow collects output until the process pauses or ends.
func (p *process) follow() {
	defer time.AfterFunc(p.timeout, func() {
		p.kill(fmt.Errorf("one sample did not end within %v; --timeout allows more", p.timeout))
	}).Stop()
	for {
		line, err := p.lines.ReadString('\n')
		if rest, paused := strings.CutSuffix(line, suite.Paused+"\n"); paused {
			p.output.WriteString(rest)
			return
		}
		if p.output.WriteString(line); err != nil {
			break
		}
	}
	if p.ended, p.err = true, p.cmd.Wait(); p.err != nil && p.ctx.Err() != nil {
		p.err = context.Cause(p.ctx)
	}
}

// resume lets the process run until it pauses again or ends.
func (p *process) resume() {
	if !p.ended {
		_, _ = p.input.Write([]byte{'\n'}) // if it has died, follow finds out how
		p.follow()
	}
}

// finish lets the process run to its end, and returns all that it printed.
func (p *process) finish() (output string, err error) {
	defer p.kill(nil)
	for !p.ended {
		p.resume()
	}
	return p.output.String(), p.err
}
