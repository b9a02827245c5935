package checkout

import (
	"errors"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"example.com/dodbench/internal/testutil/filetest"
	"example.com/dodbench/internal/testutil/gittest"
)

func exported(t *testing.T, dir, ref string) *Copy {
	t.Helper()
	c, err := export(t.Context(), dir, ref, t.TempDir())
	if err == nil {
		err = c.connect(t.Context())
	}
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func TestExportCopiesTheCommitAndTouchesNothing(t *testing.T) {
	committed := filetest.Files{
		".gitattributes": "*_test.go export-ignore\ntestdata export-ignore\n*.bat eol=crlf\n",
		"top.txt":        "old", "a b/go.mod": "module m\n", "a b/p/p_test.go": "package p\n", "a b/p/testdata/é.txt": "data", "run.bat": "x\r\n",
	}
	repo := gittest.New(t, committed)
	gittest.Git(t, repo, "tag", "--annotate", "--message=One", "v1")
	gittest.Git(t, repo, "config", "core.splitIndex", "true")
	filetest.Files{"top.txt": "staged"}.Write(t, repo)
	gittest.Git(t, repo, "add", "top.txt")
	filetest.Files{"top.txt": "edited", "a b/p/untracked.go": "package p\n"}.Write(t, repo)

	before := filetest.Under(t, repo)
	for _, ref := range []string{"main", "v1", "HEAD~0", ":/Change"} {
		c := exported(t, filepath.Join(repo, "a b", "p"), ref)
		if got := filetest.Under(t, filepath.Join(c.Dir, "..", "..")); !maps.Equal(got, committed) || !c.HasModule() {
			t.Errorf("%s: the copy has %q, want %q", ref, got, committed)
		}
	}
	if !maps.Equal(filetest.Under(t, repo), before) {
		t.Error("a file of the repository has changed, or one in .git")
	}
	if exported(t, repo, "main").HasModule() {
		t.Error("found a module above the only one")
	}
}

func TestExportOfSparseWorktreesAndSubmodules(t *testing.T) {
	inner := gittest.New(t, filetest.Files{"lib.txt": "one"})
	repo := gittest.New(t, filetest.Files{"kept/a.txt": "a", "left/b.txt": "b"})
	gittest.Git(t, repo, "submodule", "add", inner, "kept/lib")
	gittest.Commit(t, repo)
	filetest.Files{"kept/lib/lib.txt": "two"}.Write(t, repo)
	gittest.Commit(t, filepath.Join(repo, "kept", "lib"))
	if got := filetest.Under(t, exported(t, repo, "main").Dir); got["kept/lib/lib.txt"] != "one" {
		t.Errorf("the copy has %q, want the submodule as the commit has it", got)
	}
	linked := filepath.Join(t.TempDir(), "linked")
	gittest.Git(t, repo, "worktree", "add", "--detach", linked)
	gittest.Git(t, linked, "sparse-checkout", "set", "kept")
	if got := filetest.Under(t, exported(t, linked, "main").Dir); got["left/b.txt"] != "b" {
		t.Errorf("the copy has %q, want all of the commit", got)
	}
}

func TestExportExplainsWhatItCannotFind(t *testing.T) {
	repo := gittest.New(t, filetest.Files{"a": "1"})
	filetest.Files{"a": "2"}.Write(t, repo)
	gittest.Commit(t, repo)
	shallow := t.TempDir()
	gittest.Git(t, repo, "clone", "--depth=1", "--no-local", ".", shallow)
	gittest.Git(t, shallow, "branch", "--move", "topic")
	for _, c := range []struct{ dir, ref, want string }{
		{repo, "mian", "--base mian: the repository has no such commit; 'git branch"},
		{repo, "HEAD:a", "no such commit"},
		{repo, "HEAD~1..HEAD", "no such commit"},
		{repo, strings.Repeat("a", 40), "no such commit"},
		{repo, "--all", "not the name of a commit"},
		{repo, "", "not the name of a commit"},
		{shallow, "HEAD~1", "this clone is shallow"},
		{shallow, "main", "there is origin/main"},
		{t.TempDir(), "main", "needs a git repository"},
	} {
		if _, err := export(t.Context(), c.dir, c.ref, t.TempDir()); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%q: got %v, want %q", c.ref, err, c.want)
		}
	}
	t.Setenv("PATH", t.TempDir())
	if _, err := export(t.Context(), repo, "main", t.TempDir()); !errors.Is(err, ErrNoGit) {
		t.Errorf("without git: %v", err)
	}
}

func TestCopyFindsItsOwnModulesAndThoseOutside(t *testing.T) {
	const requires = "module app\n\ngo 1.24\n\nrequire (\n\tinside v0.0.0\n\toutside v0.0.0\n)\n"
	for name, c := range map[string]struct {
		mod       string
		untracked filetest.Files
	}{
		"replace": {mod: requires + "replace inside => ../inside\nreplace outside => ../../outside\n"},
		"untracked go.work with a new module": {"module app\n\ngo 1.24\n", filetest.Files{
			"go.work": "go 1.24\nuse (\n./app\n./inside\n./new\n../outside\n)\n", "new/go.mod": "module new\n",
		}},
		"go.work above the repository": {"module app\n\ngo 1.24\n", filetest.Files{
			"../go.work": "go 1.24\nuse (\n\"./my repo/app\"\n\"./my repo/inside\"\n./outside\n)\n",
		}},
	} {
		t.Run(name, func(t *testing.T) {
			repo := gittest.New(t, filetest.Files{
				"app/go.mod": c.mod, "app/app.go": "package app\nimport (\n_ \"inside\"\n_ \"outside\"\n)\n",
				"inside/go.mod": "module inside\n", "inside/old.go": "package inside\n",
			})
			c.untracked.Write(t, repo)
			filetest.Files{"inside/new.go": "package inside\n", "../outside/go.mod": "module outside\n", "../outside/out.go": "package outside\n"}.Write(t, repo)
			copied := exported(t, filepath.Join(repo, "app"), "main")
			list := exec.CommandContext(t.Context(), "go", "list", "-deps", "-f={{.GoFiles}}")
			list.Dir = copied.Dir
			list.Env = append(list.Environ(), copied.Env...)
			if out, err := list.CombinedOutput(); string(out) != "[old.go]\n[out.go]\n[app.go]\n" {
				t.Errorf("the copy builds from:\n%s%v", out, err)
			}
		})
	}
}

func TestCopyOfAVendoredWorkspaceBuilds(t *testing.T) {
	repo := gittest.New(t, filetest.Files{
		"go.work": "go 1.24\nuse ./app\n", "app/app.go": "package app\nimport _ \"outside\"\n",
		"app/go.mod":        "module app\n\ngo 1.24\n\nrequire outside v0.0.0\nreplace outside => ../../outside\n",
		"../outside/go.mod": "module outside\n", "../outside/out.go": "package outside\n",
	})
	runGo := func(dir string, env []string, args ...string) {
		cmd := exec.CommandContext(t.Context(), "go", args...)
		cmd.Dir = dir
		cmd.Env = append(cmd.Environ(), env...)
		if out, err := cmd.CombinedOutput(); err != nil {
			t.Fatalf("go %v: %v\n%s", args, err, out)
		}
	}
	runGo(repo, nil, "work", "vendor")
	gittest.Commit(t, repo)
	copied := exported(t, filepath.Join(repo, "app"), "main")
	runGo(copied.Dir, copied.Env, "list", "-deps")
}

func TestLinksLeadToTheCommitOrOutside(t *testing.T) {
	repo := gittest.New(t, filetest.Files{"data": "old", "p/keep": "", "../outside": "shared"})
	links := map[string]struct{ target, want string }{
		"near": {"../data", "old"}, "absolute": {filepath.Join(repo, "data"), "old"},
		"around": {"../../my repo/data", "old"}, "out": {"../../outside", "shared"},
	}
	for name, link := range links {
		if err := os.Symlink(filepath.FromSlash(link.target), filepath.Join(repo, "p", name)); err != nil {
			t.Skip(err)
		}
	}
	gittest.Git(t, repo, "config", "core.symlinks", "true")
	gittest.Commit(t, repo)
	filetest.Files{"data": "new"}.Write(t, repo)
	got := filetest.Under(t, exported(t, filepath.Join(repo, "p"), "main").Dir)
	for name, link := range links {
		if got[name] != link.want {
			t.Errorf("%s leads to %q, want %q", name, got[name], link.want)
		}
	}
}
