package measure

import (
	"context"
	"errors"
	"os"
	"sync"
	"syscall"

	"example.com/dodbench/internal/instrument/cachesim"
	"example.com/dodbench/internal/instrument/callgrind"
	"example.com/dodbench/internal/plumbing/retry"
	"example.com/dodbench/internal/testbin/gotool"
)

// A program is the benchmarks of one package on one side.
type program struct {
	gotool.Package
	config    *Config
	toolchain string

	native     string // the path of the test binary
	benchmarks []string
	failures   []failure // of those that did not get through one op

	simulated lazy[*cachesim.Program]
	traced    lazy[*callgrind.Program]

	mu     sync.Mutex
	counts map[countKey]count
}

// A failure is why a benchmark, or with no name a whole package, has no result.
type failure struct {
	bench string
	err   error
}

func (p *program) simulator(ctx context.Context) (*cachesim.Program, error) {
	return p.simulated.get(func() (*cachesim.Program, error) { return cachesim.Build(ctx, p.Package, cachesim.Options{}) })
}

func (p *program) callgrind(ctx context.Context) (*callgrind.Program, error) {
	return p.traced.get(func() (*callgrind.Program, error) { return callgrind.Build(ctx, p.Package) })
}

// rewrite puts the test binary into a new file of the same name. All processes
// of one file share its pages in memory, and so any luck that those bring.
func (p *program) rewrite() error {
	binary, err := os.ReadFile(p.native)
	if err != nil {
		return err
	}
	if err := retry.RemoveAll(p.native); err != nil {
		return nil // on Windows a child that was left running holds the file, which still works
	}
	// A child that was forked now would hold the file open for writing, and Linux would refuse to run it.
	syscall.ForkLock.RLock()
	defer syscall.ForkLock.RUnlock()
	return os.WriteFile(p.native, binary, 0o700)
}

// release frees the builds for the instruments, which are large. They come back on demand.
func (p *program) release() error {
	if p == nil {
		return nil
	}
	return errors.Join(p.simulated.close(), p.traced.close())
}

// A lazy is something that is built on first use.
type lazy[T interface{ Close() error }] struct {
	mu    sync.Mutex
	built bool
	value T
	err   error
}

func (l *lazy[T]) get(build func() (T, error)) (T, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if !l.built {
		l.value, l.err = build()
		l.built = true
	}
	return l.value, l.err
}

// close must not be called while the value is in use.
func (l *lazy[T]) close() (err error) {
	if l.built && l.err == nil {
		err = l.value.Close()
	}
	*l = lazy[T]{}
	return err
}
