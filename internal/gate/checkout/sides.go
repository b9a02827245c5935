package checkout

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"

	"example.com/dodbench/internal/gate"
	"example.com/dodbench/internal/render/human"
)

// A Request says what to copy.
type Request struct {
	Dir, Ref string   // a folder of a repository, and a commit of it
	Patterns []string // of the packages that are to be built
	Tags     string
	// Generate is the shell command that writes the code which git ignores. If it is
	// set, whatever such code it does not write is taken to be the same for both sides.
	Generate string
}

// Sides are the two versions of a repository.
type Sides struct {
	Base, Tree *Copy
	notes      []string
	// borrowed is the code that git ignores and that the base has from the working tree,
	// though the change might alter it. It is named from the top of the repository.
	borrowed []string
}

// Prepare copies both sides into the empty folder scratch, which the caller removes.
func Prepare(ctx context.Context, r Request, scratch string) (*Sides, error) {
	base, err := export(ctx, r.Dir, r.Ref, filepath.Join(scratch, "old"))
	if err != nil {
		return nil, err
	}
	tree, ignored, err := snapshot(ctx, r.Dir, filepath.Join(scratch, "new"))
	if err != nil {
		return nil, err
	}
	s := &Sides{Base: base, Tree: tree}
	changed, err := s.compare()
	if err != nil {
		return nil, err
	}
	var generated map[string]bool
	if changed || r.Generate != "" { // without a change, the ignored files are right for both
		if generated, err = s.generate(ctx, r, ignored); err != nil {
			return nil, err
		}
	}
	for _, c := range []*Copy{base, tree} {
		for _, name := range ignored {
			err = errors.Join(err, c.adopt(c.original, name, generated))
		}
		err = errors.Join(err, c.connect(ctx), c.prepareBuilds(ignored), c.markTop(ctx))
	}
	if err != nil {
		return nil, err
	}
	s.shareToolchain(ctx)
	return s, ctx.Err()
}

const generateAdvice = "Name the command that writes it, as in --generate 'make generate'. If it is the same for every commit, pass --generate true."

// Doubt returns what to try if the base does not build.
func (s *Sides) Doubt() error {
	if len(s.borrowed) == 0 {
		return errors.New("if the base lacks generated code, name the command that writes it with --generate")
	}
	return fmt.Errorf("%s\n%s", s.doubt(), generateAdvice)
}

func (s *Sides) doubt() string {
	const mostNames = 3
	names := s.borrowed
	if len(names) > mostNames {
		names = append(names[:mostNames:mostNames], fmt.Sprintf("%d more", len(names)-mostNames))
	}
	return fmt.Sprintf("the benchmarks have code that git ignores and %q did not write, so the base's version is unknown: %s",
		DefaultGenerate, human.List(names))
}

// Annotate adds to a report on the sides what it cannot know of them.
func (s *Sides) Annotate(r *gate.Report) {
	r.Notes = append(r.Notes, s.notes...)
	if len(s.borrowed) > 0 {
		r.Problems = append(r.Problems, gate.Problem{Cause: gate.IgnoredCode, Message: s.doubt(), Advice: generateAdvice})
	}
}
