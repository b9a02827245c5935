package reorder

import (
	"path/filepath"
	"strings"

	"github.com/rogpeppe/go-internal/diff"

	"example.com/dodbench/internal/plumbing/must"
)

// A Patch is the new text of some files.
type Patch struct {
	// Root is the folder in which its diff applies: that of the module, unless more of a workspace changes.
	Root     string
	Files    []File
	Literals int      // that were given keys
	Caveats  []string // sentences on what its author should still check
}

// A File is one that changes.
type File struct {
	Path          string
	Before, After []byte
}

// Overlay returns the new texts by their paths.
func (p *Patch) Overlay() map[string][]byte {
	overlay := map[string][]byte{}
	for _, f := range p.Files {
		overlay[f.Path] = f.After
	}
	return overlay
}

// Diff returns a unified diff for git apply and patch -p1.
func (p *Patch) Diff() (text []byte) {
	for _, f := range p.Files {
		name := filepath.ToSlash(must.Get(filepath.Rel(p.Root, f.Path)))
		if strings.Contains(name, " ") {
			name += "\t" // patch takes a name up to a tab, or else up to the first space
		}
		text = append(text, diff.Diff("a/"+name, f.Before, "b/"+name, f.After)...)
	}
	return text
}
