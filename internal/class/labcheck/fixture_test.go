package labcheck

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"example.com/dodbench/internal/class/lab"
)

const testSeed = 4711

func newChecker(t *testing.T) *Checker {
	t.Helper()
	c := &Checker{Seed: testSeed, Timeout: 5 * time.Minute}
	t.Cleanup(func() {
		if err := c.Close(); err != nil {
			t.Error(err)
		}
	})
	return c
}

func find(t *testing.T, name string) lab.Lab {
	t.Helper()
	l, err := lab.Find(name)
	if err != nil {
		t.Fatal(err)
	}
	return l
}

// handIn starts a lab, and writes files over it.
func handIn(t *testing.T, l lab.Lab, files lab.Files) string {
	t.Helper()
	dir := filepath.Join(t.TempDir(), "my lab")
	if err := l.Start(dir); err != nil {
		t.Fatal(err)
	}
	for name := range files {
		_ = os.Remove(filepath.Join(dir, name))
	}
	if err := files.Create(dir); err != nil {
		t.Fatal(err)
	}
	return dir
}

// edit replaces, in world.go, each of the old texts by the one after it.
func edit(t *testing.T, files lab.Files, oldNew ...string) lab.Files {
	t.Helper()
	text := files["world.go"]
	for i := 0; i < len(oldNew); i += 2 {
		if !strings.Contains(text, oldNew[i]) {
			t.Fatalf("world.go has no %q", oldNew[i])
		}
		text = strings.Replace(text, oldNew[i], oldNew[i+1], 1)
	}
	return lab.Files{"world.go": text}
}

// expect holds a result to a reason, or with none to a pass, and to some of its words.
func expect(t *testing.T, r Result, reason Reason, words ...string) {
	t.Helper()
	verdict, text := NotYet, r.Text(testSeed)
	if reason == "" {
		verdict = Pass
	}
	t.Log(text)
	if r.Verdict != verdict || r.Reason != reason {
		t.Fatalf("got %s %q, want %s %q", r.Verdict, r.Reason, verdict, reason)
	}
	for _, w := range words {
		if !strings.Contains(text, w) {
			t.Errorf("the report lacks %q", w)
		}
	}
}
