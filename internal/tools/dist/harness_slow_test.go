//go:build slow

package main

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"example.com/dodbench/internal/cli/release"
	"example.com/dodbench/internal/plumbing/must"
	"example.com/dodbench/internal/testbin/gotool"
)

var testRelease = release.Info{Version: "v1.2.3", Commit: strings.Repeat("ab", 20)}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func text(path ...string) string { return string(must.Get(os.ReadFile(filepath.Join(path...)))) }

// install builds the archive from a copy of the checkout, deletes the copy, and
// returns the folder that the archive unpacks to.
func install(t *testing.T) string {
	const host = runtime.GOOS + "/" + runtime.GOARCH
	root, copied, out := must.Get(filepath.Abs("../../..")), filepath.Join(t.TempDir(), "a copy"), t.TempDir()
	paths := []string{"results/reference"}
	for _, entry := range must.Get(os.ReadDir(root)) {
		if name := entry.Name(); name[0] != '.' && !slices.Contains([]string{"results", "history", "bin", "dist"}, name) {
			paths = append(paths, name)
		}
	}
	for _, f := range must.Get(readFiles(root, 0o644, paths...)) {
		check(os.MkdirAll(filepath.Dir(filepath.Join(copied, f.name)), 0o777))
		check(os.WriteFile(filepath.Join(copied, f.name), f.data, f.mode))
	}
	t.Chdir(copied)
	archive := must.Get(pack(t.Context(), testRelease, host, out))
	t.Chdir(root)
	check(os.RemoveAll(copied))

	if again := must.Get(pack(t.Context(), testRelease, host, t.TempDir())); text(again) != text(archive) {
		t.Error("the same source in another folder gave another archive")
	}
	check(writeChecksums(out))
	if got, want := text(out, "SHA256SUMS"), fmt.Sprintf("%x  %s\n", sha256.Sum256([]byte(text(archive))), filepath.Base(archive)); got != want {
		t.Errorf("the checksums are %q, want %q", got, want)
	}
	must.Get(exec.CommandContext(t.Context(), "tar", "-xf", archive, "-C", out).Output())
	return filepath.Join(out, "dodbench-v1.2.3-"+runtime.GOOS+"-"+runtime.GOARCH)
}

// A user has the commands, and works in an empty folder.
type user struct {
	*testing.T
	bin, dir string
	env      []string
}

// newUser has no module cache and no network. Only Go's build cache is shared, for speed.
func newUser(t *testing.T, bin, home string, env ...string) user {
	return user{t, bin, t.TempDir(), append([]string{
		"HOME=" + home, "XDG_CACHE_HOME=" + home, "LocalAppData=" + home, "GOMODCACHE=" + t.TempDir(), "GOPROXY=off",
		"GOCACHE=" + must.Get(gotool.Workspace{}.Getenv(t.Context(), "GOCACHE")),
	}, env...)}
}

func (u user) command(line string) *exec.Cmd {
	words := strings.Fields(line)
	cmd := exec.CommandContext(u.Context(), filepath.Join(u.bin, words[0]), words[1:]...)
	cmd.Dir = u.dir
	cmd.Env = append(cmd.Environ(), u.env...)
	return cmd
}

// expect runs a command line, and checks its exit code and parts of its output, which it returns.
func (u user) expect(line string, code int, parts ...string) string {
	u.Helper()
	cmd := u.command(line)
	out, err := cmd.CombinedOutput()
	if cmd.ProcessState.ExitCode() != code {
		u.Fatalf("%s: got %v, want the exit code %d:\n%s", line, err, code, out)
	}
	for _, part := range parts {
		if !bytes.Contains(out, []byte(part)) {
			u.Errorf("%s does not print %q:\n%s", line, part, out)
		}
	}
	return string(out)
}
