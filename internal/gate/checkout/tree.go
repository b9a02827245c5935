package checkout

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// snapshot copies the tracked and untracked files of dir's working tree. It returns the
// files and folders that git ignores, by their paths from the top.
func snapshot(ctx context.Context, dir, scratch string) (c *Copy, ignored []string, err error) {
	if c, err = newCopy(ctx, dir, scratch); err != nil {
		return nil, nil, err
	}
	if ignored, err = c.copyRepository(ctx, "."); err != nil {
		return nil, nil, fmt.Errorf("copying the working tree: %w", err)
	}
	if err := c.fillSparse(ctx); err != nil {
		return nil, nil, fmt.Errorf("copying what the sparse checkout lacks: %w", err)
	}
	// The go command refuses a vendor folder that is not the side's own, and can do without.
	return c, slices.DeleteFunc(ignored, func(name string) bool {
		return filepath.Base(name) == "vendor" && exists(filepath.Join(c.original, name, "modules.txt"))
	}), nil
}

// copyRepository copies the repository in a folder, which is the top or a submodule.
func (c *Copy) copyRepository(ctx context.Context, folder string) (ignored []string, err error) {
	list := func(flags ...string) ([]string, error) {
		args := append([]string{"ls-files", "-z", "--others", "--exclude-standard"}, flags...)
		out, err := git(ctx, filepath.Join(c.original, folder), nil, args...)
		var names []string
		for name := range strings.SplitSeq(out, "\x00") {
			if path := filepath.Join(folder, name); name != "" && !c.isTemporary(filepath.Join(c.original, path)) {
				names = append(names, path)
			}
		}
		return slices.Compact(names), err // a file in conflict is listed several times
	}
	ignored, err1 := list("--ignored", "--directory")
	names, err2 := list("--cached")
	if err := errors.Join(err1, err2); err != nil {
		return nil, err
	}
	for _, name := range names {
		from := filepath.Join(c.original, name)
		switch info, err := os.Lstat(from); {
		case err != nil: // it is deleted, or outside a sparse checkout
		case !info.IsDir():
			if err := c.copyFile(from, name, info); err != nil {
				return nil, err
			}
		case exists(filepath.Join(from, ".git")):
			more, err := c.copyRepository(ctx, name)
			if err != nil {
				return nil, err
			}
			ignored = append(ignored, more...)
		}
	}
	return ignored, ctx.Err()
}

// fillSparse adds the files that a sparse checkout leaves out, since the base has them too.
func (c *Copy) fillSparse(ctx context.Context) error {
	tagged, err := git(ctx, c.original, nil, "ls-files", "-z", "-t")
	if err != nil || !strings.Contains("\x00"+tagged, "\x00S ") {
		return err
	}
	head := filepath.Join(c.scratch, "head")
	err = write(ctx, c.original, "HEAD", head, filepath.Join(c.scratch, "index"))
	for entry := range strings.SplitSeq(tagged, "\x00") {
		if name, leftOut := strings.CutPrefix(entry, "S "); leftOut && err == nil {
			err = c.adopt(head, filepath.FromSlash(name), nil)
		}
	}
	return err
}

// isTemporary reports whether a path of the working tree is part of the temporary folder, which may lie inside it.
func (c *Copy) isTemporary(path string) bool {
	temp, err := filepath.Abs(os.TempDir())
	return err == nil && isWithin(c.original, temp) && isWithin(temp, path) && temp != c.original
}

// An ignored file or folder past these limits is linked and not copied.
const mostIgnoredBytes, mostIgnoredFiles = 256 << 20, 10_000

// adopt takes over a file or folder from another tree, but for the files that the copy has or that are left out.
func (c *Copy) adopt(root, name string, leftOut map[string]bool) error {
	files, bytes := map[string]fs.FileInfo{}, int64(0)
	isLarge := func() bool { return bytes > mostIgnoredBytes || len(files) > mostIgnoredFiles }
	canLink := !exists(filepath.Join(c.Root, name))
	// What cannot be read here, a benchmark could not read either.
	_ = filepath.Walk(filepath.Join(root, name), func(path string, info fs.FileInfo, _ error) error {
		file, _ := filepath.Rel(root, path)
		switch {
		case info == nil || leftOut[file]:
		case info.IsDir() && (info.Name() == ".git" || root == c.original && c.isTemporary(path)):
			return fs.SkipDir
		case isLarge() && canLink:
			return fs.SkipAll
		default:
			files[file], bytes = info, bytes+info.Size()
		}
		return nil
	})
	if link := filepath.Join(c.Root, name); isLarge() && canLink {
		return errors.Join(os.MkdirAll(filepath.Dir(link), 0o777), os.Symlink(filepath.Join(root, name), link))
	}
	for file, info := range files {
		if _, err := os.Lstat(filepath.Join(c.Root, file)); !errors.Is(err, fs.ErrNotExist) {
			continue
		}
		if err := c.copyFile(filepath.Join(root, file), file, info); err != nil && !errors.Is(err, fs.ErrPermission) {
			return err
		}
	}
	return nil
}

// copyFile writes a file, a link or an empty folder to a path from the copy's top.
func (c *Copy) copyFile(from, name string, info fs.FileInfo) error {
	to := filepath.Join(c.Root, name)
	// Where the commit has a link and the working tree a folder, writing could leave the copy.
	for dir := filepath.Dir(to); len(dir) > len(c.Root); dir = filepath.Dir(dir) {
		if info, err := os.Lstat(dir); err == nil && !info.IsDir() {
			return nil
		}
	}
	if err := os.MkdirAll(filepath.Dir(to), 0o777); err != nil {
		return err
	}
	switch {
	case info.IsDir():
		return os.MkdirAll(to, 0o777)
	case info.Mode()&fs.ModeSymlink != 0:
		target, err := os.Readlink(from)
		return errors.Join(err, os.Symlink(target, to), c.redirectLink(to))
	case !info.Mode().IsRegular():
		return nil
	}
	source, err := os.Open(from)
	if err != nil {
		return err
	}
	defer func() { _ = source.Close() }() // it is only read
	target, err := os.OpenFile(to, os.O_WRONLY|os.O_CREATE|os.O_EXCL, info.Mode().Perm()|0o600)
	if err != nil {
		return err
	}
	_, err = io.Copy(target, source)
	return errors.Join(err, target.Close())
}

// files returns the paths, from the top, of the copy's files and links in lexical order.
func (c *Copy) files() (names []string, err error) {
	err = filepath.WalkDir(c.Root, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			names = append(names, path[len(c.Root)+1:])
		}
		return err
	})
	return names, err
}

// read returns the bytes of one of those files, or where a link leads.
func (c *Copy) read(name string) ([]byte, error) {
	path := filepath.Join(c.Root, name)
	if target, err := os.Readlink(path); err == nil {
		return []byte("-> " + strings.TrimPrefix(target, c.Root)), nil
	}
	return os.ReadFile(path)
}
