//go:build slow && unix

package action

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"example.com/dodbench/internal/testutil/filetest"
	"example.com/dodbench/internal/testutil/gittest"
)

// realRunner builds the real gate. Its go command is the real one on this machine's caches,
// which saves the downloads and minutes of compiling.
func realRunner(t *testing.T) *runner {
	t.Helper()
	action, err := filepath.Abs(root)
	if err != nil {
		t.Fatal(err)
	}
	out, err := exec.CommandContext(t.Context(), "go", "env", "GOROOT", "GOMODCACHE", "GOCACHE").Output()
	if err != nil {
		t.Fatal(err)
	}
	r, paths := newRunner(t, action), strings.Split(string(out), "\n")
	r.env["REAL_GOROOT"], r.env["REAL_GOMODCACHE"], r.env["REAL_GOCACHE"] = paths[0], paths[1], paths[2]
	r.env["GOPROXY"], r.env["TMPDIR"] = "off", os.TempDir()
	r.mock(t, "go", `GOMODCACHE=$REAL_GOMODCACHE GOCACHE=$REAL_GOCACHE exec "$REAL_GOROOT/bin/go" "$@"`)
	return r
}

func TestATrailerHoldsForItsChangeAlone(t *testing.T) {
	allocating := func(times string) filetest.Files {
		return filetest.Files{"go.mod": "module example.test/m\n\ngo 1.24\n", "m_test.go": `package m
import "testing"
var kept *[4]int
func BenchmarkNew(b *testing.B) { for b.Loop() { for range ` + times + ` { kept = new([4]int) } } }
`}
	}
	origin := gittest.New(t, allocating("1"))
	git := func(args ...string) string { return gittest.Git(t, origin, args...) }
	r := realRunner(t)
	push := func(before string) *job {
		return r.run(t, checkOut(t, origin, git("rev-parse", "HEAD")), values{
			"github.event_name": "push", "github.ref": "refs/heads/main", "github.event.before": before,
			"inputs.args": "--counts-only", "inputs.valgrind": "false",
		})
	}

	base := git("rev-parse", "HEAD")
	allocating("2").Write(t, origin)
	gittest.Commit(t, origin)
	j := push(base)
	j.expect(t, 1, j.summary, "# FAIL", "Accept-Regression: example.test/m.BenchmarkNew\n")

	// The trailer's commit is not the last, so the checkout lacks it.
	trailer := regexp.MustCompile(`Accept-Regression: .*`).FindString(j.summary)
	git("commit", "--amend", "--no-edit", "--trailer", trailer)
	git("commit", "--allow-empty", "--message=Later")
	j = push(base)
	j.expect(t, 0, j.summary+j.artifactFiles["gate.json"], "# PASS", "accepted regression", `"verdict": "accepted"`)

	base = git("rev-parse", "HEAD")
	allocating("3").Write(t, origin)
	gittest.Commit(t, origin)
	j = push(base)
	j.expect(t, 1, j.summary, "# FAIL")
}
