package bt

import (
	"errors"
	"io"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// maxFiles limits a file together with its includes.
const maxFiles = 1024

// Load reads a tree in BehaviorTree.CPP's XML format 4, as Groot writes it.
// Includes must stay in the file's folder or below it, even through links.
// Errors have the form "file:line: cause".
func Load(name string) (*Tree, error) {
	file, err := os.Open(name)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	var root *os.Root // opened at the first include
	l := loader{
		display: func(rel string) string { return filepath.Join(filepath.Dir(name), filepath.FromSlash(rel)) },
		folder: func() (_ fs.FS, err error) {
			if root == nil {
				if root, err = os.OpenRoot(filepath.Dir(name)); err != nil {
					return nil, err
				}
			}
			return root.FS(), nil
		},
	}
	tree, err := l.load(filepath.Base(name), file)
	if root != nil {
		_ = root.Close()
	}
	return tree, err
}

// LoadFS is [Load] for a file system, such as an [embed.FS]. Where its links
// lead is up to the file system.
func LoadFS(fsys fs.FS, name string) (*Tree, error) {
	file, err := fsys.Open(name)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	l := loader{
		display: func(rel string) string { return path.Join(path.Dir(name), rel) },
		folder:  func() (fs.FS, error) { return fs.Sub(fsys, path.Dir(name)) },
	}
	return l.load(path.Base(name), file)
}

// A loader gathers the trees of a file and its includes. It names files by their
// slash-separated path from the first file's folder.
type loader struct {
	folder  func() (fs.FS, error)
	display func(rel string) string

	reading  map[string]bool // by file: true until its includes are done
	bytes    int
	elements int
	trees    map[string]*namedTree
}

// A namedTree is a <BehaviorTree>. Until linked, its SubTree nodes have no child,
// and an ID among their arguments.
type namedTree struct {
	root            Def
	at              position
	linking, linked bool
}

func (l *loader) load(rel string, r io.Reader) (*Tree, error) {
	l.reading, l.trees = map[string]bool{}, map[string]*namedTree{}
	doc, err := l.read(rel, r)
	if err != nil {
		return nil, err
	}
	ids := slices.Sorted(maps.Keys(l.trees))
	switch {
	case len(ids) == 0:
		return nil, doc.at.errorf("there is no <BehaviorTree>")
	case doc.main == "" && len(ids) > 1:
		return nil, doc.at.errorf("there are %d trees; name one, such as main_tree_to_execute=%q", len(ids), ids[0])
	case doc.main == "":
		doc.main = ids[0]
	}
	root, err := l.tree(doc.main, doc.at, 1)
	if err != nil {
		return nil, err
	}
	return Compile(root)
}

// read parses one file, and then its includes.
func (l *loader) read(rel string, r io.Reader) (*document, error) {
	at := position{file: l.display(rel), line: 1}
	data, err := io.ReadAll(io.LimitReader(r, int64(MaxBytes-l.bytes+1)))
	if err != nil {
		return nil, at.errorf("%w", withoutPath(err))
	}
	if l.bytes += len(data); l.bytes > MaxBytes {
		return nil, at.errorf("the file and its includes are larger than %d MiB", MaxBytes>>20)
	}
	doc, err := l.parse(at.file, data)
	if err != nil {
		return nil, err
	}
	l.reading[rel] = true
	for _, inc := range doc.includes {
		if err := l.include(rel, inc); err != nil {
			return nil, err
		}
	}
	l.reading[rel] = false
	return doc, nil
}

func (l *loader) include(from string, inc include) error {
	given := strings.ReplaceAll(inc.path, `\`, "/")
	rel := path.Join(path.Dir(from), given)
	reading, seen := l.reading[rel]
	switch {
	case path.IsAbs(given) || strings.Contains(given, ":") || !fs.ValidPath(rel):
		return inc.at.errorf("include %q leaves the tree's folder", inc.path)
	case reading:
		return inc.at.errorf("include %q makes a loop", inc.path)
	case seen:
		return nil
	case len(l.reading) == maxFiles:
		return inc.at.errorf("there are more than %d files", maxFiles)
	}
	file, err := l.open(rel)
	if err != nil {
		return inc.at.errorf("include %q: %w", inc.path, withoutPath(err))
	}
	defer func() { _ = file.Close() }()
	_, err = l.read(rel, file)
	return err
}

func (l *loader) open(rel string) (fs.File, error) {
	folder, err := l.folder()
	if err != nil {
		return nil, err
	}
	info, err := fs.Stat(folder, rel)
	if err != nil {
		return nil, err
	}
	if !info.Mode().IsRegular() { // opening a pipe could wait forever
		return nil, errors.New("not a regular file")
	}
	return folder.Open(rel)
}

func withoutPath(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err
	}
	return err
}

// tree returns the root of a named tree. Each tree is linked once and then
// shared by its uses, so only Compile, which counts, ever expands them.
func (l *loader) tree(id string, usedAt position, depth int) (Def, error) {
	t := l.trees[id]
	switch {
	case t == nil:
		return Def{}, usedAt.errorf("there is no tree with ID %q", id)
	case t.linking:
		return Def{}, usedAt.errorf("subtree %q is recursive", id)
	case !t.linked:
		t.linking = true
		if err := l.link(&t.root, depth); err != nil {
			return Def{}, err
		}
		t.linking, t.linked = false, true
	}
	return t.root, nil
}

func (l *loader) link(d *Def, depth int) error {
	if depth > MaxDepth {
		return d.at.errorf("%w", errTooDeep)
	}
	if d.typ == typeSubTree {
		root, err := l.tree(d.args["ID"], d.at, depth+1)
		delete(d.args, "ID")
		d.children = []Def{root}
		return err
	}
	for i := range d.children {
		if err := l.link(&d.children[i], depth+1); err != nil {
			return err
		}
	}
	return nil
}
