package checkout

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"example.com/dodbench/internal/testutil/filetest"
	"example.com/dodbench/internal/testutil/gittest"
)

func TestChangeHasOnlyItsOwnCommits(t *testing.T) {
	repo := gittest.New(t, filetest.Files{"HEAD": "a file that is named like a revision"})
	commit := func(subject string) {
		gittest.Git(t, repo, "commit", "--allow-empty", "-m", subject, "-m", "Accept-Regression: BenchmarkSum")
	}
	commit("old")
	gittest.Git(t, repo, "branch", "topic")
	commit("main1")
	commit("main2")
	gittest.Git(t, repo, "switch", "topic")
	commit("topic1")
	commit("topic2")
	gittest.Git(t, repo, "switch", "--create", "merged", "main")
	gittest.Git(t, repo, "merge", "--no-ff", "--message=Merge", "topic")

	clone := func(branch, depth string) string {
		dir := t.TempDir()
		address := "file:///" + strings.TrimPrefix(filepath.ToSlash(repo), "/")
		gittest.Git(t, dir, "clone", "--branch", branch, "--depth", depth, address, ".")
		return dir
	}
	// Here the base has no parents, so git lists the commits before the fork as the topic's.
	cutBase := clone("topic", "9")
	gittest.Git(t, cutBase, "fetch", "--depth=1", "origin", "main:main")

	for _, test := range []struct{ dir, base, want string }{
		{repo, "HEAD^1", "[topic1 topic2] false"},
		{repo, "merged", "[] false"},
		{clone("merged", "2"), "HEAD^1", "[topic2?] true"},
		{clone("topic", "3"), "HEAD~2", "[topic1 topic2] false"},
		{cutBase, "main", "[old? topic1? topic2?] true"},
	} {
		change, err := Change(t.Context(), test.dir, test.base)
		var subjects []string
		for _, c := range change.Commits {
			subject, _, _ := strings.Cut(c.Message, "\n")
			if c.Doubtful {
				subject += "?"
			}
			subjects = append(subjects, subject)
		}
		if got := fmt.Sprint(subjects, change.Cut); got != test.want || err != nil {
			t.Errorf("from %s: got %s (%v), want %s", test.base, got, err, test.want)
		}
	}
}
