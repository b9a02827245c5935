package cachesim

import (
	"context"
	"errors"
	"fmt"
	"path"
	"path/filepath"

	"example.com/dodbench/internal/instrument/cachesim/source"
	"example.com/dodbench/internal/testbin/gotool"
)

// symbols relate a Program to its source.
type symbols struct {
	*source.Map
	folders map[string]gotool.Source // by the folder of a Frame's File
	problem error                    // why there may be no lines
}

// loadSymbols compiles the module's packages again for their listing, the first
// time that it is called. It fails only if ctx is done.
func (p *Program) loadSymbols(ctx context.Context) (*symbols, error) {
	p.symbolsMu.Lock()
	defer p.symbolsMu.Unlock()
	if p.symbols != nil {
		return p.symbols, nil
	}
	s := &symbols{folders: map[string]gotool.Source{}}
	sources, err := gotool.Sources(ctx, p.Package, gotool.Wasm)
	for _, src := range sources {
		s.folders[src.TrimmedDir] = src
	}
	var listing []byte
	if err == nil {
		listing, err = gotool.Listing(ctx, p.Package, gotool.Wasm)
	}
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	var mapErr error
	s.Map, mapErr = source.New(p.traced, listing)
	if err := errors.Join(err, mapErr); err != nil {
		s.problem = fmt.Errorf("the profile has functions but may lack their lines: %w", err)
	}
	p.symbols = s
	return s, nil
}

func (s *symbols) frames(site uint32, stack source.Stack) []Frame {
	frames := s.Frames(site, stack)
	for i, f := range frames {
		if src, ok := s.folders[path.Dir(f.File)]; ok {
			frames[i].Path = filepath.Join(src.Dir, path.Base(f.File))
		}
	}
	return frames
}

func (s *symbols) isOwn(f Frame) bool { return s.folders[path.Dir(f.File)].Own }
