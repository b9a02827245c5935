//go:build slow

package main

import (
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"example.com/dodbench/internal/instrument/callgrind"
	"example.com/dodbench/internal/plumbing/must"
	"example.com/dodbench/internal/testutil/filetest"
	"example.com/dodbench/internal/testutil/gittest"
)

// enterChange commits the files under base/ of an archive, lays those under change/ over them, and moves there.
func enterChange(t *testing.T, name string) (comment string) {
	t.Helper()
	archive := must.Get(txtar.ParseFile(filepath.Join("testdata", "changes", name)))
	sides := map[string]filetest.Files{"base": {"go.mod": "module example.com/g\n\ngo 1.24\n"}, "change": {}}
	for _, file := range archive.Files {
		side, path, _ := strings.Cut(file.Name, "/")
		sides[side][path] = string(file.Data)
	}
	repo := gittest.New(t, sides["base"])
	sides["change"].Write(t, repo)
	t.Chdir(repo)
	return string(archive.Comment)
}

func TestGateOnOrdinaryChanges(t *testing.T) {
	for _, file := range must.Get(os.ReadDir(filepath.Join("testdata", "changes"))) {
		t.Run(strings.TrimSuffix(file.Name(), ".txt"), func(t *testing.T) {
			want := map[string][]string{}
			for line := range strings.Lines(enterChange(t, file.Name())) {
				key, value, _ := strings.Cut(strings.TrimSpace(line), ": ")
				want[key] = append(want[key], value)
			}
			if err := callgrind.Installed(); err != nil && strings.Contains(file.Name(), "header") {
				t.Skip(err) // nothing else counts C or assembly
			}
			before := filetest.Under(t, ".")
			var stderr strings.Builder
			code, report := gateWithBase(t.Context(), t, &stderr, append(want["flags"], "--base=main", "--all")...)
			if fmt.Sprint(code) != want["exit"][0] {
				t.Errorf("exit code %d, want %s:\n%s%s", code, want["exit"][0], report, &stderr)
			}
			mustMatch(t, report, want["says"]...)
			if !maps.Equal(filetest.Under(t, "."), before) {
				t.Error("a file of the repository has changed")
			}
		})
	}
}

func TestShardsDivideTheBenchmarks(t *testing.T) {
	enterChange(t, "only-words-changed.txt")
	filetest.Write(t, "more_test.go", `package g

import "testing"

func BenchmarkMore(b *testing.B) { b.Run("a", BenchmarkOp); b.Run("b", BenchmarkOp) }
func BenchmarkSkips(b *testing.B) { b.Skip() }
`)
	gittest.Commit(t, ".")
	var dealt []string
	for shard := 1; shard <= 4; shard++ {
		code, report := gateWithBase(t.Context(), t, io.Discard, "--base=main", fmt.Sprintf("--shard=%d/4", shard))
		if code != 0 {
			t.Errorf("shard %d: exit code %d:\n%s", shard, code, report)
		}
		dealt = append(dealt, fmt.Sprint(regexp.MustCompile(`Benchmark[A-Z]\S*`).FindAllString(report, -1)))
	}
	want := []string{"[BenchmarkSkips BenchmarkMore/a]", "[BenchmarkMore/b]", "[BenchmarkOp]", "[]"}
	if !slices.Equal(dealt, want) {
		t.Errorf("the shards have %q, want %q", dealt, want)
	}
}
