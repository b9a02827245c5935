package cachesim

import (
	"context"
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/packages"

	"example.com/dodbench/internal/instrument/cachesim/heap"
	"example.com/dodbench/internal/instrument/cachesim/model"
	"example.com/dodbench/internal/instrument/cachesim/rewrite"
	"example.com/dodbench/internal/instrument/cachesim/symbolizer"
	"example.com/dodbench/internal/instrument/structs"
	"example.com/dodbench/internal/testbin/gotool"
)

// A follower is a part of a meter that needs to know the types in the guest's memory.
type follower interface {
	beginRound()
	// These stand in for Machine.Warm and Machine.Count.
	warm(model.Trace) (accesses uint64)
	count(trace model.Trace, memory []byte, log rewrite.Log) (accesses uint64)
}

// allocatorDeclarations are to package heap what hookDeclarations are to the meter.
var allocatorDeclarations = []declaration{
	{"runtime/malloc.go", "func mallocgc(size uintptr, typ *_type, needzero bool) unsafe.Pointer {"},
	{"runtime/malloc_generated.go", "SC2(size uintptr, typ *_type, needzero bool) unsafe.Pointer {"},
	{"runtime/slice.go", "func growslice(oldPtr unsafe.Pointer, newLen, oldCap, num int, et *_type) slice {"},
	{"runtime/slice.go", "func makeslicecopy(et *_type,"},
	{"runtime/stack.go", "func stackalloc(n uint32) stack {"},
	{"runtime/mheap.go", "func (h *mheap) alloc(npages uintptr, spanclass spanClass) *mspan {"},
}

// typeInfo is what is known of a Program's types before it runs.
type typeInfo struct {
	runtime symbolizer.Runtime
	globals []heap.Variable
	problem error // why globals may have no types
}

// newHeap returns the index of a guest that has not started.
func (p *Program) newHeap(ctx context.Context) (*heap.Guest, error) {
	s, err := p.loadSymbols(ctx)
	if err != nil {
		return nil, err
	}
	p.symbolsMu.Lock()
	defer p.symbolsMu.Unlock()
	if s.types == nil {
		if s.types, err = p.loadTypes(ctx, s); err != nil {
			return nil, err
		}
	}
	describe := func(site uint32) heap.Site {
		frames := s.Site(site)
		return heap.Site{Role: heap.RoleOf(frames[len(frames)-1]), Writes: p.traced.Writes(site)}
	}
	return heap.NewGuest(heap.New(s.types.runtime, s.types.globals), len(p.traced.Sites), describe), nil
}

func (p *Program) loadTypes(ctx context.Context, s *symbols) (*typeInfo, error) {
	err := p.toolchain.declares(allocatorDeclarations)
	var info typeInfo
	if err == nil {
		info.runtime, err = s.Runtime(p.toolchain.source)
	}
	if err != nil {
		return nil, p.toolchain.refuse("find the types in", err)
	}
	if info.globals, err = p.typeGlobals(ctx, s.Globals()); err != nil {
		info.problem = fmt.Errorf("some globals have no type: %w", err)
	}
	return &info, ctx.Err()
}

// minTypedGlobal spares most packages the check of their types. Smaller globals cause few misses.
const minTypedGlobal = 2 << 10

// typeGlobals checks the types of the packages that have a large global.
func (p *Program) typeGlobals(ctx context.Context, globals []symbolizer.Global) (typed []heap.Variable, err error) {
	var paths []string
	for _, g := range globals {
		if g.Size >= minTypedGlobal {
			paths = append(paths, strings.TrimSuffix(g.Package, "_test"))
		}
	}
	if len(paths) == 0 {
		return nil, nil
	}
	slices.Sort(paths)
	config := structs.Config(ctx, p.Package.Workspace, gotool.Wasm)
	// All is checked from source. Export data has no unexported variables, and that of a newer Go cannot be read.
	config.Mode |= packages.NeedTypes | packages.NeedSyntax
	config.ParseFile = parseDeclarations
	config.Tests = slices.Contains(paths, p.Package.ImportPath)
	loaded, err := packages.Load(config, slices.Compact(paths)...)
	if err != nil {
		return nil, err
	}
	for _, g := range globals {
		if t := typeOfGlobal(loaded, g); t != nil {
			typed = append(typed, heap.Variable{Addr: g.Addr, Type: t})
		} else if g.Size >= minTypedGlobal {
			err = errors.Join(err, fmt.Errorf("the source has no %s.%s of %d bytes", g.Package, g.Name, g.Size))
		}
	}
	return typed, err
}

// parseDeclarations leaves out the bodies of functions, which would take most of the check.
func parseDeclarations(files *token.FileSet, name string, source []byte) (*ast.File, error) {
	file, err := parser.ParseFile(files, name, source, parser.SkipObjectResolution)
	if file != nil {
		for _, d := range file.Decls {
			if f, ok := d.(*ast.FuncDecl); ok {
				f.Body = nil
			}
		}
	}
	return file, err
}

// typeOfGlobal returns nil if there is none. Errors in a package matter only if they change the size.
func typeOfGlobal(loaded []*packages.Package, g symbolizer.Global) types.Type {
	for _, pkg := range loaded {
		if pkg.PkgPath != g.Package || pkg.Types == nil {
			continue
		}
		if v, ok := pkg.Types.Scope().Lookup(g.Name).(*types.Var); ok && heap.Sizes.Sizeof(v.Type()) == int64(g.Size) {
			return v.Type()
		}
	}
	return nil
}
