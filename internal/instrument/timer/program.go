package timer

import (
	"bytes"
	"cmp"
	"context"
	"embed"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"strings"
	"sync"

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
	flags     []string // the others, for go test -c
	overlay   map[string][]byte

	mu      sync.Mutex
	layouts []string // paths of the same code, with its functions in different orders
	edited  bool     // the source has changed since the Binary was built
}

//go:embed hooks
var hookFiles embed.FS

func hooks() *testbin.Hooks {
	h := &testbin.Hooks{Instrument: "the timer", Files: map[string][]byte{}, Patches: []testbin.Patch{
		{Before: "more = b.stopOrScaleBLoop()", After: "more = b.turnsLoop()"},
		{Before: "d := b.benchTime.d", After: "d := b.turnsCalls()"},
		{Before: "if b.extra == nil {", After: "b.turnsReset(); if b.extra == nil {"},
		{Before: "b.timerOn = true", After: "b.timerOn = true; b.turnsStarted()"},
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
	return BuildOver(ctx, pkg, nil, linkFlags...)
}

// BuildOver is Build with other texts for some files, by their paths.
func BuildOver(ctx context.Context, pkg gotool.Package, overlay map[string][]byte, linkFlags ...string) (*Program, error) {
	users, err := pkg.LinkFlags(ctx)
	if err != nil {
		return nil, err
	}
	// Debugging information takes most of a link's time, and changes no code.
	p := &Program{linkFlags: strings.Join(append(linkFlags, "-w", users), " "), overlay: overlay}
	return p.build(ctx, pkg)
}

// Optimized builds the same source again with profile-guided optimization. The caller closes the result.
func (p *Program) Optimized(ctx context.Context, profilePath string) (*Program, error) {
	if p.sourceDiffers(ctx) {
		return nil, errors.New("the source has changed since it was profiled")
	}
	optimized := &Program{linkFlags: p.linkFlags, flags: []string{"-pgo=" + profilePath}, overlay: p.overlay}
	return optimized.build(ctx, p.Package)
}

func (p *Program) build(ctx context.Context, pkg gotool.Package) (_ *Program, err error) {
	options := testbin.Options{Flags: p.flagsWith(p.linkFlags), Hooks: hooks(), Overlay: p.overlay}
	p.Binary, err = testbin.Build(ctx, pkg, options)
	if err != nil {
		return nil, err
	}
	p.layouts = []string{p.Path}
	return p, nil
}

func (p *Program) flagsWith(linkFlags string) []string {
	return append([]string{"-ldflags=" + linkFlags}, p.flags...)
}

// Link makes the layouts of the first rounds now, and not when they are first needed.
func (p *Program) Link(ctx context.Context, rounds int) error {
	_, err := p.layoutOf(ctx, min(rounds, MostLayouts)-1)
	return err
}

// layoutOf returns the path of a round's binary. If the source is edited during a
// run, the layouts so far serve all later rounds.
func (p *Program) layoutOf(ctx context.Context, round int) (string, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	for len(p.layouts) <= round%MostLayouts && !p.edited {
		linked, err := p.linkBatch(ctx)
		if p.edited = p.sourceDiffers(ctx); p.edited {
			break
		} else if err != nil {
			return "", err
		}
		p.layouts = append(p.layouts, linked...)
	}
	return p.layouts[round%MostLayouts%len(p.layouts)], ctx.Err()
}

func (p *Program) linkBatch(ctx context.Context) ([]string, error) {
	const batch = 4
	first := len(p.layouts)
	paths, errs := make([]string, batch-first%batch), make([]error, batch)
	OnEveryCore(len(paths), func(i int) {
		// A short run gets other layouts each time, so that repeating it tests its intervals.
		flags := fmt.Sprintf("-randlayout=%d %s", 1+rand.IntN(1<<30), p.linkFlags)
		paths[i] = p.Scratch.Join(fmt.Sprint("layout", first+i), testbin.FileName)
		errs[i] = p.Rebuild(ctx, paths[i], p.flagsWith(flags)...)
	})
	return paths, cmp.Or(errs...)
}

// sourceDiffers builds the Binary again, over a copy, which the go command leaves alone if it is up to date.
func (p *Program) sourceDiffers(ctx context.Context) bool {
	path := p.Scratch.Join("copy.exe")
	original, err := os.ReadFile(p.Path)
	flags := p.flagsWith(p.linkFlags)
	if err != nil || os.WriteFile(path, original, 0o700) != nil || p.Rebuild(ctx, path, flags...) != nil {
		return ctx.Err() == nil
	}
	again, _ := os.ReadFile(path)
	return !bytes.Equal(original, again)
}
