package callgrind

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"time"

	"example.com/dodbench/internal/instrument/cachesim"
	"example.com/dodbench/internal/testbin/gotool"
)

// A Request is one benchmark to count.
type Request struct {
	Bench    string   // its full name, as List gives it
	Args     []string // further flags for the test binary
	Geometry cachesim.Geometry
	Timeout  time.Duration // 0 means no limit

	// Ops, if set, is how many ops to measure, after WarmUpOps of them and at
	// least 2. Counts of ops that differ compare best over the same ones.
	Ops, WarmUpOps int
	// OnlyInstructions simulates no cache and no predictor, which is faster, and
	// leaves out the instructions that only pad the code, or search for free pages.
	OnlyInstructions bool
	// Packed makes runtime.GC do nothing, in the ops too, so that the heap has no
	// holes. The collector then runs only if the heap nears 2 GiB.
	Packed bool
}

// Run counts one benchmark in a process of its own.
func (p *Program) Run(ctx context.Context, req Request) (Result, error) {
	if err := CheckGeometry(req.Geometry); err != nil {
		return Result{}, err
	}
	dumps, err := os.CreateTemp(p.scratch, "dumps")
	if err != nil {
		return Result{}, err
	}
	defer func() { _, _ = dumps.Close(), os.Remove(dumps.Name()) }() // Close removes what stays
	c := counter{name: req.Bench, dumps: dumps}
	if req.OnlyInstructions {
		if c.text, err = readText(p.binary()); err != nil {
			return Result{}, err
		}
	}
	if req.Ops > 0 {
		c.plan.fixed = []int64{int64(req.Ops), 0}
		if more := int64(req.WarmUpOps - 2); more > 0 {
			c.plan.fixed = slices.Insert(c.plan.fixed, 0, more)
		}
	}
	command := p.command(gotool.ExactPattern(req.Bench), req.Args)
	var env []string
	if req.Packed {
		env = []string{"GOMEMLIMIT=2GiB"}
		if command[0], err = p.packed(); err != nil {
			return Result{}, err
		}
	}
	output, err := p.converse(ctx, append(valgrind(req, dumps.Name()), command...), env, req.Timeout, c.answer)
	if err == nil && c.result == nil {
		err = fmt.Errorf("it was skipped, or there is no such benchmark\n%s", excerpt(output))
	}
	if err != nil {
		return Result{}, fmt.Errorf("%s: %w", req.Bench, err)
	}
	return *c.result, nil
}

// A counter follows one benchmark from round to round.
type counter struct {
	name     string
	dumps    io.Reader
	text     *text // nil if padding counts
	plan     plan
	ops      int64 // of the round that is running
	lastCall round
	result   *Result
}

func (c *counter) answer(loops bool, name string) (ops int64, err error) {
	switch {
	case name != c.name || c.result != nil:
		return 0, nil
	case c.ops == 0: // the first op was not simulated, and did whatever is done only once
		c.ops = 1
		return c.ops, nil
	}
	r, err := readRound(c.dumps, c.text)
	if err != nil {
		return 0, err
	}
	if r.work == 0 {
		return 0, errors.New("callgrind counted nothing in its timed region")
	}
	if r.ops = c.ops; !loops {
		r, c.lastCall = r.beyond(c.lastCall), r
	}
	if c.ops, err = c.plan.next(r); err == nil && c.ops == 0 {
		c.result = new(newResult(name, 1+c.plan.ops, r))
	}
	return c.ops, err
}

func valgrind(req Request, outFile string) []string {
	g, simulate, addresses := req.Geometry, "yes", "no"
	if req.OnlyInstructions {
		simulate, addresses = "no", "yes"
	}
	cache := func(flag string, l cachesim.Level) string {
		return fmt.Sprintf("--%s=%d,%d,%d", flag, l.Size, l.Ways, g.Line)
	}
	return []string{
		"valgrind", "--command-line-only=yes", "--tool=callgrind", "--quiet", "--vgdb=no", "--fair-sched=try",
		"--instr-atstart=no", "--cache-sim=" + simulate, "--branch-sim=" + simulate, cache("D1", g.L1), cache("I1", CodeCache()), cache("LL", g.LL),
		"--combine-dumps=yes", "--dump-line=no", "--dump-instr=" + addresses, "--compress-strings=no", "--compress-pos=no", "--separate-recs=1",
		"--callgrind-out-file=" + strings.ReplaceAll(outFile, "%", "%%"),
	}
}

// command ends in the flags that the hooks rely on, so that args cannot undo them.
func (p *Program) command(pattern string, args []string) []string {
	return slices.Concat([]string{p.binary()}, args,
		[]string{"-test.run=^$", "-test.bench=" + pattern, "-test.benchtime=1s", "-test.count=1", "-test.cpu=1", "-test.v"})
}

// converse runs a command, and answers its hooks at the end of each round.
func (p *Program) converse(ctx context.Context, command, env []string, timeout time.Duration,
	answer func(loops bool, name string) (ops int64, err error),
) (string, error) {
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	if timeout > 0 {
		defer time.AfterFunc(timeout, func() { stop(fmt.Errorf("it did not end within %v; --timeout allows more", timeout)) }).Stop()
	}
	questions, theirQuestions, err1 := os.Pipe()
	theirAnswers, answers, err2 := os.Pipe()
	defer closeAll(questions, theirQuestions, theirAnswers, answers)
	if err := errors.Join(err1, err2); err != nil {
		return "", err
	}
	var output tail
	cmd := exec.CommandContext(ctx, command[0], command[1:]...)
	cmd.Dir, cmd.Stdout, cmd.Stderr, cmd.WaitDelay = p.Package.Dir, &output, &output, time.Second
	cmd.ExtraFiles = []*os.File{theirQuestions, theirAnswers}
	// Signals that preempt a goroutine crash callgrind, the collector goes by the
	// clock, and the heap profiler picks allocations at random.
	cmd.Env = append(append(cmd.Environ(), p.Package.Env...), "GOMAXPROCS=1", "GOGC=off", "GOMEMLIMIT=off",
		"GODEBUG="+strings.TrimPrefix(os.Getenv("GODEBUG")+",asyncpreemptoff=1,memprofilerate=0", ","))
	cmd.Env = append(cmd.Env, env...)
	if err := cmd.Start(); err != nil {
		return "", err
	}
	answered := make(chan struct{})
	go func() {
		defer close(answered)
		for lines := bufio.NewScanner(questions); lines.Scan(); {
			style, name, _ := strings.Cut(lines.Text(), " ")
			ops, err := answer(style == "loop", name)
			if err != nil {
				stop(err)
				return
			}
			fmt.Fprintf(answers, "%016d", ops)
		}
	}()
	err := cmd.Wait()
	closeAll(questions) // a child of the benchmark may still hold the other end
	<-answered
	switch text := string(output); {
	case ctx.Err() != nil:
		return text, context.Cause(ctx)
	case err != nil || strings.Contains(text, "--- FAIL"):
		return text, fmt.Errorf("it failed\n%s", excerpt(text))
	default:
		return text, nil
	}
}

func closeAll(pipes ...*os.File) {
	for _, pipe := range pipes {
		_ = pipe.Close() // nothing is buffered
	}
}

// A tail keeps the end of what is written to it.
type tail []byte

func (t *tail) Write(p []byte) (int, error) {
	const most = 64 << 10
	if len(*t) > 2*most {
		*t = bytes.Clone((*t)[len(*t)-most:])
	}
	*t = append(*t, p...)
	return len(p), nil
}

var routine = regexp.MustCompile(`^(goos:|goarch:|pkg:|cpu:|Unit |Benchmark|PASS$|FAIL$|\s*$)`)

// excerpt returns the start of what went wrong, indented.
func excerpt(output string) string {
	const most = 20
	lines := slices.DeleteFunc(strings.Split(output, "\n"), routine.MatchString)
	if strings.Contains(output, "SIGILL") {
		lines = slices.Insert(lines, 0, "It uses an instruction that valgrind lacks, such as AVX-512; GOAMD64 must be v3 or lower.")
	}
	return strings.TrimRight("    "+strings.Join(lines[:min(len(lines), most)], "\n    "), " \n")
}
