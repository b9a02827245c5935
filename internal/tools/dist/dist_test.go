package main

import (
	"archive/zip"
	"bytes"
	"io/fs"
	"regexp"
	"strings"
	"testing"

	"example.com/dodbench/internal/testbin/gotool"
	"example.com/dodbench/internal/testutil/filetest"
	"example.com/dodbench/internal/testutil/gittest"
)

func TestIdentify(t *testing.T) {
	check := func(dir, given, want string) {
		t.Helper()
		if info, err := identify(t.Context(), dir, given); err != nil || !regexp.MustCompile("^"+want+"$").MatchString(info.Version+" "+info.Commit) {
			t.Errorf("got %#v and %v, want %s", info, err, want)
		}
	}
	check(t.TempDir(), "", "devel ")
	dir := gittest.New(t, filetest.Files{"a": "1"})
	commit := gittest.Git(t, dir, "rev-parse", "HEAD")
	check(dir, "", `v0\.0\.0-\d{14}-`+commit[:12]+" "+commit)
	gittest.Git(t, dir, "tag", "v1.2.3")
	check(dir, "", "v1.2.3 "+commit)
	filetest.Files{"a": "2"}.Write(t, dir)
	check(dir, "v2", `v2\+dirty `+commit)
	if _, err := identify(t.Context(), dir, "../up"); err == nil {
		t.Error("a path was taken for a version")
	}
}

func TestZipHoldsTheFilesInOneFolder(t *testing.T) {
	data, err := zipOf("top", []file{{"docs/a.md", 0o644, []byte("text")}})
	if err != nil {
		t.Fatal(err)
	}
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		t.Fatal(err)
	}
	if text, err := fs.ReadFile(archive, "top/docs/a.md"); err != nil || string(text) != "text" {
		t.Errorf("got %q, %v", text, err)
	}
}

func TestNoticesCoverWhatIsLinked(t *testing.T) {
	t.Chdir("../../..")
	text, err := notices(t.Context(), gotool.Native)
	if err != nil {
		t.Fatal(err)
	}
	for heading, want := range map[string]bool{
		"Go: LICENSE": true, "github.com/spf13/cobra v": true, ": LICENSE-SIL": true, ": licenses/ftl.txt": true, "pgregory.net/rapid": false,
	} {
		if strings.Contains(string(text), heading) != want {
			t.Errorf("the notices should have %q: %v", heading, want)
		}
	}
}
