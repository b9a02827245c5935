package checkout

import (
	"errors"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"example.com/dodbench/internal/plumbing/must"
	"example.com/dodbench/internal/testutil/filetest"
	"example.com/dodbench/internal/testutil/gittest"
)

func prepare(t *testing.T, repo, generate string) *Sides {
	t.Helper()
	s, err := Prepare(t.Context(), Request{Dir: repo, Ref: "main", Patterns: []string{"./..."}, Generate: generate}, t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	return s
}

const module = "module m\n\ngo 1.24\n"

func TestBothSidesGetWhatGitIgnores(t *testing.T) {
	common := filetest.Files{"go.mod": module, ".gitignore": "*.bin\n/data\n/vendor\n"}
	repo := gittest.New(t, common)
	filetest.Files{"edited": "old", "deleted": "old"}.Write(t, repo)
	gittest.Commit(t, repo)
	must.Get(0, os.Remove(filepath.Join(repo, "deleted")))
	maps.Copy(common, filetest.Files{"a/in.bin": "input", "data/deep/more": "input"})
	common.Write(t, repo)
	filetest.Files{"edited": "new", "a/untracked": "new", "vendor/modules.txt": ""}.Write(t, repo)

	s := prepare(t, repo, "")
	for c, want := range map[*Copy]filetest.Files{
		s.Base: {"edited": "old", "deleted": "old"}, s.Tree: {"edited": "new", "a/untracked": "new"},
	} {
		maps.Copy(want, common)
		must.Get(0, os.RemoveAll(filepath.Join(c.Root, ".git")))
		if got := filetest.Under(t, c.Root); !maps.Equal(got, want) {
			t.Errorf("%s has %q, want %q", c.Root, got, want)
		}
	}
	if len(s.Base.Dir) != len(s.Tree.Dir) || s.borrowed != nil {
		t.Errorf("the folders are %s and %s, and the base has borrowed %v", s.Base.Dir, s.Tree.Dir, s.borrowed)
	}
}

func TestAGeneratorChangesNoTrackedFile(t *testing.T) {
	repo := gittest.New(t, filetest.Files{"go.mod": module, ".gitignore": "*.out\n", "source": "old", "tracked": "kept"})
	filetest.Files{"source": "new", "made.out": "stale"}.Write(t, repo)
	s := prepare(t, repo, "git hash-object source > made.out && echo spoiled > tracked")
	older, newer := filetest.Under(t, s.Base.Root), filetest.Under(t, s.Tree.Root)
	if older["made.out"] == newer["made.out"] || newer["made.out"] == "stale" || older["tracked"]+newer["tracked"] != "keptkept" {
		t.Errorf("the sides have %q and %q", older, newer)
	}
	if got := filetest.Read(t, filepath.Join(repo, "made.out")); got != "stale" {
		t.Errorf("the working tree's file is now %q", got)
	}
}

func TestASparseCheckoutIsFilled(t *testing.T) {
	repo := gittest.New(t, filetest.Files{"go.mod": module, "in/a": "old", "out/b": "old"})
	gittest.Git(t, repo, "sparse-checkout", "set", "in")
	filetest.Files{"in/a": "new"}.Write(t, repo)
	if got := filetest.Under(t, prepare(t, repo, "").Tree.Root); got["in/a"] != "new" || got["out/b"] != "old" {
		t.Errorf("got %q", got)
	}
}

func TestIgnoredHeadersAndLibrariesAreCode(t *testing.T) {
	repo := gittest.New(t, filetest.Files{
		"go.mod": module, ".gitignore": "/build\n", "p.go": "package p\n", "p_test.go": "package p\n\nfunc BenchmarkP() {}\n",
		"p.s": "#include \"include/top.h\"\n// -lwork\n", "include/top.h": "#include \"../build/made.h\"\n",
	})
	filetest.Files{"build/made.h": "", "build/libwork.a": "", "build/unused.h": "", "README.md": "", "gate.json": ""}.Write(t, repo)
	if s := prepare(t, repo, ""); s.borrowed != nil {
		t.Errorf("after a page and a report, the base has borrowed %q", s.borrowed)
	}
	filetest.Files{"Makefile": ""}.Write(t, repo)
	if got := filepath.ToSlash(strings.Join(prepare(t, repo, "").borrowed, " ")); got != "build/libwork.a build/made.h" {
		t.Errorf("the base has borrowed %q", got)
	}
}

func TestTheStampFollowsALink(t *testing.T) {
	repo := gittest.New(t, filetest.Files{"go.mod": module, "p.s": "", "include/a.h": "1", "include/b.h": "2"})
	link := filepath.Join(repo, "include", "n.h")
	if err := os.Symlink("a.h", link); err != nil {
		t.Skip(err)
	}
	gittest.Commit(t, repo)
	must.Get(0, errors.Join(os.Remove(link), os.Symlink("b.h", link)))
	s := prepare(t, repo, "")
	if filetest.Read(t, filepath.Join(s.Base.Root, stampFile)) == filetest.Read(t, filepath.Join(s.Tree.Root, stampFile)) {
		t.Error("both sides have the same stamp")
	}
}

func TestOnlyCommentsThatAreNoCodeAreTheSame(t *testing.T) {
	const plain, withC = "package p\n\nfunc f() {}\n", "package p\n\n// #define N 1\nimport \"C\"\n"
	for _, c := range []struct {
		a, b string
		same bool
	}{
		{plain, "// Package p.\npackage p\n\n\n// f does\n// nothing.\nfunc f() { /* yet */ }\n", true},
		{plain, "package p\n\n//go:noinline\nfunc f() {}\n", false},
		{plain, "//go:build linux\n\n" + plain, false},
		{plain, "package p\n\nfunc g() {}\n", false},
		{"package p\n\nvar s = `// a`\n", "package p\n\nvar s = `// b`\n", false},
		{withC, "package p\n\n// #define N 2\nimport \"C\"\n", false},
	} {
		if got := isSameCode([]byte(c.a), []byte(c.b)); got != c.same {
			t.Errorf("%q and %q are the same: %v", c.a, c.b, got)
		}
	}
}
