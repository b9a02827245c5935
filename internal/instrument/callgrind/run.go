package callgrind

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"example.com/dodbench/internal/instrument"
	"example.com/dodbench/internal/instrument/cachesim"
	"example.com/dodbench/internal/testbin"
)

// Count never runs the collector, unless a packed heap nears 2 GiB. With OnlyInstructions
// it also leaves out the instructions that only pad the code, or search for free pages.
func (p *program) Count(ctx context.Context, req instrument.Request) (instrument.Result, error) {
	result, err := p.count(ctx, req)
	if err != nil {
		return instrument.Result{}, fmt.Errorf("%s: %w", req.Bench, err)
	}
	return *result, nil
}

func (p *program) count(ctx context.Context, req instrument.Request) (*instrument.Result, error) {
	if err := checkGeometry(req.Geometry); err != nil {
		return nil, err
	}
	dumps, err := os.CreateTemp(p.Scratch.Path, "dumps")
	if err != nil {
		return nil, err
	}
	defer func() { _, _ = dumps.Close(), os.Remove(dumps.Name()) }() // Close removes what stays
	c := counter{request: req, dumps: dumps}
	if req.OnlyInstructions {
		if c.text, err = readText(p.Path); err != nil {
			return nil, err
		}
	}
	if req.Ops > 0 {
		c.plan.fixed = []int64{int64(req.Ops), 0}
		if more := int64(req.WarmUpOps - 2); more > 0 {
			c.plan.fixed = slices.Insert(c.plan.fixed, 0, more)
		}
	}
	command, err := p.command(req, dumps.Name())
	if err != nil {
		return nil, err
	}
	output, err := c.follow(testbin.Start(ctx, command))
	switch {
	case strings.Contains(output, "SIGILL"):
		err = errors.New("it uses an instruction that valgrind lacks, such as AVX-512; GOAMD64 must be v3 or lower")
	case err == nil && strings.Contains(output, "--- FAIL"):
		err = errors.New("it failed")
	case err == nil && c.result == nil:
		err = errors.New("it was skipped, or there is no such benchmark")
	}
	return c.result, testbin.Explain(err, output)
}

func (p *program) command(req instrument.Request, outFile string) (c testbin.Command, err error) {
	// The flags that the hooks rely on come last, so that the user's cannot undo them.
	fixed := []string{"-test.benchtime=1s", "-test.count=1", "-test.cpu=1", "-test.v"}
	c = p.Command(testbin.Exactly(req.Bench), slices.Concat(req.Args, fixed)...)
	// Signals that preempt a goroutine crash callgrind, the collector goes by the
	// clock, and the heap profiler picks allocations at random.
	c.Env = append(c.Env, "GOMAXPROCS=1", "GOGC=off", "GOMEMLIMIT=off", testbin.Debug("asyncpreemptoff=1,memprofilerate=0"))
	if req.Packing > 0 {
		c.Env = append(c.Env, "GOMEMLIMIT=2GiB")
		c.Args[0], err = p.packed()
	}
	c.Args, c.Timeout, c.Converses = append(valgrind(req, outFile), c.Args...), req.Timeout, true
	return c, err
}

// A counter follows one benchmark from round to round.
type counter struct {
	request  instrument.Request
	dumps    io.Reader
	text     *text // nil if padding counts
	plan     plan
	ops      int64 // of the round that is running
	lastCall round
	result   *instrument.Result
}

// follow answers the hooks at the end of each round.
func (c *counter) follow(process *testbin.Process) (output string, err error) {
	for question, asked := process.Question(); asked; question, asked = process.Question() {
		style, name, _ := strings.Cut(question, " ")
		ops, err := c.answer(style == "loop", name)
		if err != nil {
			process.Kill(err)
			break
		}
		process.Answer(fmt.Sprintf("%016d", ops))
	}
	return process.Wait()
}

func (c *counter) answer(loops bool, name string) (ops int64, err error) {
	switch {
	case name != c.request.Bench || c.result != nil:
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
		c.result = new(newResult(c.request, 1+c.plan.ops, r))
	}
	return c.ops, err
}

func valgrind(req instrument.Request, outFile string) []string {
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
