package progress

import (
	"strings"
	"testing"
	"time"
)

func TestPlainLinesCorrectTheGuess(t *testing.T) {
	var out strings.Builder
	m := New(&out, 100*time.Second)
	now := m.start
	m.now = func() time.Time { return now }
	// Each step takes twice as long as guessed.
	for _, phase := range []string{"timing", "timing", "timing", "timing", "simulating"} {
		now = now.Add(4 * time.Second)
		m.Step(phase, 2*time.Second)
	}
	want := "  2%  timing, about 3m16s left\n" + "  8%  timing, about 3m4s left\n" + " 10%  simulating, about 3m0s left\n"
	if out.String() != want {
		t.Errorf("got\n%swant\n%s", out.String(), want)
	}
}
