package checkout

import (
	"maps"
	"os"
	"path/filepath"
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
		if got := filetest.Under(t, c.Root); !maps.Equal(got, want) {
			t.Errorf("%s has %q, want %q", c.Root, got, want)
		}
	}
	if len(s.Base.Dir) != len(s.Tree.Dir) || s.Doubt() != nil {
		t.Errorf("the folders are %s and %s, and the doubt is %v", s.Base.Dir, s.Tree.Dir, s.Doubt())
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
