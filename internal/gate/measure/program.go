package measure

import (
	"context"
	"errors"
	"sync"

	"example.com/dodbench/internal/instrument"
	"example.com/dodbench/internal/instrument/cachesim"
	"example.com/dodbench/internal/instrument/callgrind"
	"example.com/dodbench/internal/instrument/timer"
	"example.com/dodbench/internal/results"
)

// A program is the benchmarks of one package on one side.
type program struct {
	*timer.Program
	config *Config

	benchmarks []string
	failures   []failure // of those that did not get through one op
	skips      []failure
	// Digests of the binary and of the files that it reads, or "" where they are unknown.
	code, inputs string

	mu     sync.Mutex
	counts map[countKey]count
	builds map[string]*lazy // by instrument
}

// instruments are those that count, by name.
var instruments = map[string]instrument.Instrument{
	results.Simulated: cachesim.Instrument{},
	results.Callgrind: callgrind.Instrument{},
}

// A failure is why a benchmark, or with no name a whole package, has no result.
type failure struct {
	bench string
	err   error
}

func (p *program) runnable() []string {
	if p == nil {
		return nil
	}
	return p.benchmarks
}

// builtFor returns the build for an instrument, which is made on first use.
func (p *program) builtFor(ctx context.Context, name string) (instrument.Program, error) {
	p.mu.Lock()
	if p.builds[name] == nil {
		p.builds[name] = &lazy{}
	}
	build := p.builds[name]
	p.mu.Unlock()
	build.once.Do(func() { build.program, build.err = instruments[name].Build(ctx, p.Package) })
	return build.program, build.err
}

type lazy struct {
	once    sync.Once
	program instrument.Program
	err     error
}

// release frees the builds for the instruments, which are large. None may be in use.
// They come back on demand.
func (p *program) release() (err error) {
	if p == nil {
		return nil
	}
	for _, build := range p.builds {
		if build.err == nil {
			err = errors.Join(err, build.program.Close())
		}
	}
	clear(p.builds)
	return err
}
