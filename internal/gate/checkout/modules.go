package checkout

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"

	"golang.org/x/mod/modfile"

	"example.com/dodbench/internal/testbin/gotool"
)

// connect lets the copy find the modules that the working tree finds by
// their paths: its own versions of those inside the repository, and the same
// ones outside.
func (c *Copy) connect(ctx context.Context) error {
	work, err := gotool.Workspace{WorkDir: c.originalOf(c.Dir)}.Getenv(ctx, "GOWORK")
	if err != nil {
		return err
	}
	own := c.nearest("go.work")
	switch {
	case work == "off" || work == "" && own == "":
		c.Env = []string{"GOWORK=off"}
		return c.connectModule(filepath.Dir(c.nearest("go.mod")))
	case work == "":
		work = c.originalOf(own)
	default:
		if work, err = filepath.EvalSymlinks(work); err != nil {
			return err
		}
	}
	// A go.work that the commit lacks is untracked, or lies above the repository.
	source, target := work, filepath.Join(c.scratch, "go.work")
	if inside, ok := c.copyOf(work); ok {
		if target = inside; exists(inside) {
			source = inside
		}
	}
	c.Env = []string{"GOWORK=" + target}
	return c.connectWorkspace(source, target, filepath.Dir(work))
}

// nearest returns the copy's file of that name in Dir or above it, or "".
func (c *Copy) nearest(name string) string {
	for dir := c.Dir; len(dir) >= len(c.Root); dir = filepath.Dir(dir) {
		if exists(filepath.Join(dir, name)) {
			return filepath.Join(dir, name)
		}
	}
	return ""
}

// HasModule reports whether the commit has a module or a workspace at Dir.
func (c *Copy) HasModule() bool {
	return c.nearest("go.mod") != "" || !slices.Contains(c.Env, "GOWORK=off")
}

// holds reports whether a folder is part of the copy, and not one that a link leads to.
func (c *Copy) holds(dir string) bool {
	root, err1 := filepath.EvalSymlinks(c.Root)
	dir, err2 := filepath.EvalSymlinks(dir)
	return err1 == nil && err2 == nil && isWithin(root, dir)
}

// copyOf returns the counterpart of a path, if that is in the working tree.
func (c *Copy) copyOf(path string) (string, bool) {
	rel, err := filepath.Rel(c.original, path)
	return filepath.Join(c.Root, rel), err == nil && filepath.IsLocal(rel)
}

func (c *Copy) originalOf(path string) string { return c.original + path[len(c.Root):] }

// redirect returns where the copy finds a path that the working tree reads in dir.
func (c *Copy) redirect(dir, path string) string {
	if !filepath.IsAbs(path) {
		path = filepath.Join(dir, path)
	}
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		path = resolved
	}
	if inside, ok := c.copyOf(path); ok {
		return inside
	}
	return path
}

// A replacer is a go.mod or a go.work.
type replacer interface {
	AddReplace(oldPath, oldVersion, newPath, newVersion string) error
}

// redirectReplacements changes only the paths that would lead elsewhere from the
// file's new folder, because a binary records them.
func (c *Copy) redirectReplacements(file replacer, all []*modfile.Replace, oldDir, newDir string) (err error) {
	for _, r := range slices.Clone(all) {
		if path := c.redirect(oldDir, r.New.Path); modfile.IsDirectoryPath(r.New.Path) && path != filepath.Join(newDir, r.New.Path) {
			err = errors.Join(err, file.AddReplace(r.Old.Path, r.Old.Version, path, ""))
		}
	}
	return err
}

// connectModule leaves a go.mod that it cannot read for the go command to explain.
func (c *Copy) connectModule(dir string) error {
	path := filepath.Join(dir, "go.mod")
	data, _ := os.ReadFile(path)
	file, _ := modfile.Parse(path, data, nil)
	if !c.holds(dir) || file == nil || len(file.Replace) == 0 || exists(filepath.Join(dir, "vendor")) {
		return nil
	}
	if err := c.redirectReplacements(file, file.Replace, c.originalOf(dir), dir); err != nil {
		return err
	}
	return replaceFile(path, modfile.Format(file.Syntax))
}

// connectWorkspace writes the go.work at source, whose paths start at dir, to target.
func (c *Copy) connectWorkspace(source, target, dir string) error {
	data, err := os.ReadFile(source)
	if err != nil {
		return err
	}
	file, err := modfile.ParseWork(source, data, nil)
	if err != nil {
		return err
	}
	// A vendor folder has the modules, and records the paths as they were written.
	vendored := exists(filepath.Join(filepath.Dir(target), "vendor", "modules.txt"))
	var uses []*modfile.Use
	for _, use := range file.Use {
		// A module that is new since the commit is left out.
		if path := c.redirect(dir, use.Path); exists(filepath.Join(path, "go.mod")) {
			uses = append(uses, &modfile.Use{Path: path})
		}
	}
	file.SetUse(uses)
	err = os.MkdirAll(filepath.Dir(target), 0o777)
	if !vendored {
		for _, use := range uses {
			err = errors.Join(err, c.connectModule(use.Path))
		}
		err = errors.Join(err, c.redirectReplacements(file, file.Replace, dir, filepath.Dir(target)))
	}
	if sums, _ := os.ReadFile(filepath.Join(dir, "go.work.sum")); sums != nil && !exists(target+".sum") {
		err = errors.Join(err, replaceFile(target+".sum", sums))
	}
	file.Cleanup()
	return errors.Join(err, replaceFile(target, modfile.Format(file.Syntax)))
}

// replaceFile does not write through a link, which could lead out of the copy.
func replaceFile(path string, data []byte) error {
	if err := os.RemoveAll(path); err != nil {
		return err
	}
	return os.WriteFile(path, data, 0o666)
}
