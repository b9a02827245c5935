package reorder

import (
	"cmp"
	"context"
	"fmt"
	"go/token"
	"path/filepath"
	"slices"
	"strings"

	"example.com/dodbench/internal/instrument/structs"
	"example.com/dodbench/internal/testbin/gotool"
)

// A Refusal is why the fields of a struct must stay as they are.
type Refusal struct {
	Place  string // "file:line" or a file, relative to the module; may be empty
	Reason string // a clause that calls the struct "it"
}

func (r *Refusal) Error() string {
	if r.Place == "" {
		return r.Reason
	}
	return r.Reason + " (" + r.Place + ")"
}

// A change is the work on one struct.
type change struct {
	pkg     gotool.Package
	subject *structs.Declaration
	order   []int         // the old index of each field, in the new order
	moved   map[site]bool // the subject, and the structs that must keep the same order
	foreign []string      // the folders of the standard library and of the module cache
	builds  []*build
	caveats []string
}

// A site is a place in a file. Unlike a token.Pos, it is the same in every build.
type site struct {
	file   string
	offset int
}

// Plan returns the patch that gives the fields of a struct another order, which names them all. The
// struct is one of the test binary of pkg. If it must not be changed, the error is a *Refusal.
// No file is written.
func Plan(ctx context.Context, pkg gotool.Package, subject *structs.Declaration, order []string) (*Patch, error) {
	if !subject.Own {
		return nil, &Refusal{Reason: "it belongs to " + subject.Package + ", which is not yours to change here"}
	}
	c := &change{pkg: pkg, subject: subject, moved: map[site]bool{{subject.Path, subject.Offset}: true}}
	var err error
	if c.order, err = structs.Indexes(subject.Fields(), order); err != nil {
		return nil, err
	}
	if len(order) != len(subject.Fields()) || slices.IsSorted(c.order) {
		return nil, fmt.Errorf("%s is not another order of the fields of %s", strings.Join(order, ", "), subject.Name)
	}
	if err := c.loadBuilds(ctx); err != nil {
		return nil, err
	}
	for _, b := range c.builds {
		if refusal := b.check(); refusal != nil {
			return nil, refusal
		}
	}
	patch, err := c.rewrite()
	if err != nil {
		return nil, err
	}
	for _, b := range c.builds {
		if err := b.checkCompiles(ctx, patch.Overlay()); err != nil {
			return nil, err
		}
	}
	return patch, nil
}

func (b *build) check() *Refusal {
	return cmp.Or(b.checkMemory(), b.checkAtomics(), b.checkOutput(), b.checkImporters())
}

func (c *change) warn(format string, args ...any) {
	if caveat := fmt.Sprintf(format, args...); !slices.Contains(c.caveats, caveat) {
		c.caveats = append(c.caveats, caveat)
	}
}

// shown returns a path relative to the module.
func (c *change) shown(file string) string {
	if relative, err := filepath.Rel(c.pkg.ModuleDir, file); err == nil {
		file = relative
	}
	return filepath.ToSlash(file)
}

func (b *build) place(at token.Pos) string {
	if !at.IsValid() {
		return ""
	}
	p := b.files.Position(at)
	return fmt.Sprintf("%s:%d", b.shown(p.Filename), p.Line)
}

func (b *build) refuse(at token.Pos, format string, args ...any) *Refusal {
	return &Refusal{b.place(at), fmt.Sprintf(format, args...)}
}
