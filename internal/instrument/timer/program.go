package timer

import (
	"context"
	"embed"
	"fmt"
	"math/rand/v2"
	"runtime"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"

	"example.com/dodbench/internal/plumbing/must"
	"example.com/dodbench/internal/testbin"
	"example.com/dodbench/internal/testbin/gotool"
)

// MostLayouts bounds the binaries of a Program. Later rounds use them again.
const MostLayouts = 32

// A Program is the benchmarks of one package, built for the timer. Its Binary also
// runs as any other test binary does. It is safe for concurrent use.
type Program struct {
	*testbin.Binary
	linkFlags string
	seed      int
	layouts   [MostLayouts]layout
}

// A layout is the same code, with its functions in another order.
type layout struct {
	once sync.Once
	path string
	err  error
}

//go:embed hooks
var hookFiles embed.FS

func hooks() *testbin.Hooks {
	h := &testbin.Hooks{Instrument: "the timer", Files: map[string][]byte{}, Patches: []testbin.Patch{
		{Before: "more = b.stopOrScaleBLoop()", After: "more = b.turnsLoop()"},
		{Before: "d := b.benchTime.d", After: "d := b.turnsCalls()"},
		{Before: "if b.extra == nil {", After: "b.turnsReset(); if b.extra == nil {"},
		{Before: "\truntime.GC()", After: "\tb.turnsCollect()"},
	}}
	for _, file := range must.Get(hookFiles.ReadDir("hooks")) {
		h.Files[strings.TrimSuffix(file.Name(), ".txt")] = must.Get(hookFiles.ReadFile("hooks/" + file.Name()))
	}
	return h
}

// Build compiles the benchmarks of pkg. The linker gets some flags before those of
// the user's GOFLAGS. The caller closes the result.
func Build(ctx context.Context, pkg gotool.Package, linkFlags ...string) (*Program, error) {
	users, err := pkg.LinkFlags(ctx)
	if err != nil {
		return nil, err
	}
	// Debugging information takes most of a link's time, and changes no code.
	p := &Program{linkFlags: strings.Join(append(linkFlags, "-w", users), " "), seed: 1 + rand.IntN(1<<30)}
	p.Binary, err = testbin.Build(ctx, pkg, testbin.Options{Flags: []string{"-ldflags=" + p.linkFlags}, Hooks: hooks()})
	if err != nil {
		return nil, err
	}
	return p, nil
}

// Link makes the layouts of the first rounds now, and not when each is first needed.
// The source may then change without harm.
func (p *Program) Link(ctx context.Context, rounds int) error {
	var links errgroup.Group
	links.SetLimit(runtime.GOMAXPROCS(0))
	for round := range min(rounds, MostLayouts) {
		links.Go(func() error {
			_, err := p.layoutOf(ctx, round)
			return err
		})
	}
	return links.Wait()
}

// layoutOf returns the path of a round's binary.
func (p *Program) layoutOf(ctx context.Context, round int) (string, error) {
	i := round % MostLayouts
	l := &p.layouts[i]
	l.once.Do(func() {
		l.path = p.Scratch.Join(fmt.Sprintf("layout%02d", i), testbin.FileName)
		l.err = p.Rebuild(ctx, l.path, fmt.Sprintf("-ldflags=-randlayout=%d %s", p.seed+i, p.linkFlags))
	})
	return l.path, l.err
}
