package checkout

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"example.com/dodbench/internal/plumbing/child"
)

// ErrNoGit reports that git is not installed.
var ErrNoGit = errors.New("git was not found on PATH; install it, or save results on both sides and run 'report gate OLD NEW'")

// A Copy is the files of one commit, or of the working tree.
type Copy struct {
	Commit string   // its abbreviated hash; "" for the working tree
	Root   string   // the counterpart of the repository's top folder
	Dir    string   // that of the folder in which the gate runs
	Env    []string // for the go command that runs there

	original string // the top folder of the working tree
	scratch  string // holds Root, and the files that go with it
}

// newCopy returns an empty copy of dir's repository, in the folder scratch.
func newCopy(ctx context.Context, dir, scratch string) (*Copy, error) {
	out, err := git(ctx, dir, nil, "rev-parse", "--show-toplevel", "--show-prefix")
	if errors.Is(err, ErrNoGit) || ctx.Err() != nil {
		return nil, err
	} else if err != nil {
		return nil, fmt.Errorf("--base needs a git repository: %w", err)
	}
	top, prefix, _ := strings.Cut(out, "\n")
	c := &Copy{original: filepath.FromSlash(top), scratch: scratch}
	c.Root = filepath.Join(scratch, "src", filepath.Base(c.original)) // a benchmark may look for the folder by name
	c.Dir = filepath.Join(c.Root, filepath.FromSlash(prefix))
	// A folder that is new has no packages, which is for the caller to judge.
	return c, os.MkdirAll(c.Dir, 0o777)
}

// export copies the commit that ref names in dir's repository, as git checkout would write it.
func export(ctx context.Context, dir, ref, scratch string) (*Copy, error) {
	c, err := newCopy(ctx, dir, scratch)
	if err != nil {
		return nil, err
	}
	commit, err := resolve(ctx, dir, ref)
	if err != nil {
		return nil, err
	}
	c.Commit = commit[:7]
	if err := write(ctx, dir, commit, c.Root, filepath.Join(scratch, "index")); err != nil {
		return nil, fmt.Errorf("copying %s: %w", ref, err)
	}
	return c, c.complete(ctx, c.original, commit, c.Root)
}

func resolve(ctx context.Context, dir, ref string) (string, error) {
	if ref == "" || strings.HasPrefix(ref, "-") {
		return "", fmt.Errorf("--base %q is not the name of a commit; give a branch, a tag or a hash", ref)
	}
	// In two steps, because a ref such as :/text takes all that follows it.
	hash, err := git(ctx, dir, nil, "rev-parse", "--verify", "--quiet", ref)
	if err == nil && !strings.HasPrefix(hash, "^") {
		if hash, err = git(ctx, dir, nil, "rev-parse", "--verify", "--quiet", hash+"^{commit}"); err == nil {
			return hash, nil
		}
	}
	advice := "'git branch --all' lists the branches, and 'git fetch' brings new ones"
	if _, err := git(ctx, dir, nil, "rev-parse", "--verify", "--quiet", "refs/remotes/origin/"+ref); err == nil {
		advice = "there is origin/" + ref
	} else if shallow, _ := git(ctx, dir, nil, "rev-parse", "--is-shallow-repository"); shallow == "true" {
		advice = "this clone is shallow, so fetch the commit first (in GitHub Actions, check out with fetch-depth: 0)"
	}
	return "", errors.Join(ctx.Err(), fmt.Errorf("--base %s: the repository has no such commit; %s", ref, advice))
}

// write goes through an index of its own. Unlike git archive, that keeps the
// files marked export-ignore, and converts them as in the working tree.
func write(ctx context.Context, repo, commit, to, index string) error {
	gitDir, err := git(ctx, repo, nil, "rev-parse", "--absolute-git-dir")
	if err == nil {
		err = os.MkdirAll(to, 0o777)
	}
	if err != nil {
		return err
	}
	env := []string{"GIT_DIR=" + gitDir, "GIT_WORK_TREE=" + to, "GIT_INDEX_FILE=" + index}
	plain := []string{
		"-c", "core.splitIndex=false", "-c", "core.sparseCheckout=false", "-c", "index.sparse=false",
		"-c", "core.fsmonitor=false", "-c", "core.hooksPath=" + os.DevNull, "-c", "submodule.recurse=false",
		"-c", "core.longpaths=true", // on Windows, the copy's paths may pass 260 characters
	}
	if _, err := git(ctx, to, env, append(plain, "read-tree", commit)...); err != nil {
		return err
	}
	if _, err := git(ctx, to, env, append(plain, "checkout-index", "--all", "--force")...); err != nil {
		return err
	}
	return os.Remove(index)
}

// complete redirects the links of a commit, and copies the submodules that the
// working tree has checked out. The others stay empty, as they are there.
func (c *Copy) complete(ctx context.Context, repo, commit, to string) error {
	tree, err := git(ctx, repo, nil, "ls-tree", "-r", "-z", "--full-tree", commit)
	if err != nil {
		return err
	}
	for entry := range strings.SplitSeq(tree, "\x00") {
		isLink := strings.HasPrefix(entry, "120000 ")
		entry, isSubmodule := strings.CutPrefix(entry, "160000 commit ")
		hash, name, _ := strings.Cut(entry, "\t")
		from, into := filepath.Join(repo, name), filepath.Join(to, name)
		if isLink {
			if err := c.redirectLink(into); err != nil {
				return err
			}
		}
		if !isSubmodule || !exists(filepath.Join(from, ".git")) {
			continue
		}
		if err := write(ctx, from, hash, into, filepath.Join(c.scratch, "index")); err != nil {
			return fmt.Errorf("copying the base's submodule %s, which 'git fetch' there may mend: %w", name, err)
		}
		if err := c.complete(ctx, from, hash, into); err != nil {
			return err
		}
	}
	return nil
}

// redirectLink changes a link that leads out of the copy. From a temporary folder
// it would lead nowhere, or back to the working tree's files.
func (c *Copy) redirectLink(link string) error {
	target, _ := os.Readlink(link) // without core.symlinks it is a plain file
	dir := filepath.Dir(link)
	if target == "" || !filepath.IsAbs(target) && isWithin(c.Root, filepath.Join(dir, target)) {
		return nil
	}
	if err := os.Remove(link); err != nil {
		return err
	}
	return os.Symlink(c.redirect(c.originalOf(dir), target), link)
}

func isWithin(dir, path string) bool {
	rel, err := filepath.Rel(dir, path)
	return err == nil && filepath.IsLocal(rel)
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// git returns the command's output without the last newline, or its complaints as an error.
func git(ctx context.Context, dir string, env []string, args ...string) (string, error) {
	path, err := exec.LookPath("git")
	if err != nil {
		return "", ErrNoGit
	}
	cmd := child.Command(ctx, path, args...)
	var complaints bytes.Buffer
	cmd.Dir, cmd.Stderr = dir, &complaints
	// A hook sets these for its own repository, and the folder is to decide.
	cmd.Env = append(slices.DeleteFunc(cmd.Environ(), func(setting string) bool {
		key, _, _ := strings.Cut(setting, "=")
		return key == "GIT_DIR" || key == "GIT_WORK_TREE" || key == "GIT_INDEX_FILE"
	}), env...)
	out, err := cmd.Output()
	if ctx.Err() != nil {
		return "", ctx.Err()
	} else if err != nil && complaints.Len() > 0 {
		return "", errors.New(strings.TrimPrefix(strings.TrimSpace(complaints.String()), "fatal: "))
	}
	return strings.TrimSuffix(string(out), "\n"), err
}
