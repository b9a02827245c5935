package measure

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"example.com/dodbench/internal/gate"
	"example.com/dodbench/internal/results"
	"example.com/dodbench/internal/testutil/filetest"
)

const oddBenchmarks = `package odd

import (
	"fmt"
	"os"
	"os/exec"
	"testing"
	"time"
)

var kept *[4]int

func BenchmarkOdd(b *testing.B) {
	b.Run("size-64", func(b *testing.B) { for range b.N { kept = new([4]int) } })
	b.Run("fails", func(b *testing.B) { b.Fatal("no fuel") })
	b.Run("panics", func(b *testing.B) { panic("no road") })
	b.Run("exits", func(b *testing.B) { os.Exit(3) })
	b.Run("skips", func(b *testing.B) { b.Skip() })
	b.Run("a (b|c)", func(b *testing.B) { fmt.Println("cpu: 45% busy"); for b.Loop() {} })
}

func BenchmarkStartsItself(b *testing.B) {
	if err := exec.Command(os.Args[0], "-test.run=^$").Run(); err != nil { b.Fatal(err) }
}

func BenchmarkHangs(b *testing.B) { time.Sleep(time.Hour) }

// BenchmarkTurns is slower on the new side, as the file "side" tells.
func BenchmarkTurns(b *testing.B) {
	side, _ := os.ReadFile("side")
	for b.Loop() {}
	b.ReportMetric(map[string]float64{"o": 100, "n": 130}[string(side)], "ns/op")
}
`

// oddSides builds the same code in two folders.
func oddSides(t *testing.T, bench string) (sides pair[*Side], c *Config) {
	t.Helper()
	c = new(Defaults())
	dir := t.TempDir()
	c.Patterns, c.Bench, c.Progress = []string{"./..."}, bench, io.Discard
	for i, name := range []string{"o", "n"} {
		filetest.Files{
			"go.mod": "module odd\n\ngo 1.24\n", "odd_test.go": oddBenchmarks, "side": name, "plain/plain_test.go": "package plain\n\nbroken",
		}.Write(t, filepath.Join(dir, name))
		side, err := Build(t.Context(), Source{Name: name, Dir: filepath.Join(dir, name)}, c)
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() { _ = side.Close() })
		sides[i] = side
	}
	return sides, c
}

func TestNativeRuns(t *testing.T) {
	sides, c := oddSides(t, "Odd")
	programs := pairPrograms(sides[0], sides[1])[0]
	p := programs[1]

	t.Run("identical code gives identical binaries", func(t *testing.T) {
		older, _ := os.ReadFile(programs[0].Path)
		if newer, err := os.ReadFile(p.Path); err != nil || !bytes.Equal(older, newer) {
			t.Errorf("they differ (%v)", err)
		}
	})
	t.Run("finding goes on after a failure", func(t *testing.T) {
		if want := []string{"BenchmarkOdd/size-64", "BenchmarkOdd/a_(b|c)"}; !slices.Equal(p.benchmarks, want) {
			t.Errorf("found %q, want %q", p.benchmarks, want)
		}
		var lines []string
		for _, f := range p.failures {
			lines = append(lines, fmt.Sprintf("%s: %v\n", f.bench, f.err))
		}
		slices.Sort(lines) // the exit can overtake the panic before it
		got := strings.Join(lines, "")
		if !regexp.MustCompile(`^BenchmarkOdd/exits: exit status 3.*\nBenchmarkOdd/fails: .*no fuel\nBenchmarkOdd/panics: panic: no road\n$`).MatchString(got) {
			t.Errorf("the failures are:\n%s", got)
		}
	})
	t.Run("allocations are counted over the ops asked for, and names survive", func(t *testing.T) {
		r := newRecord("new")
		for i, name := range p.benchmarks {
			got, err := p.count(t.Context(), countKey{bench: name, window: window{ops: 12345}})
			if err != nil || got.sample.ops != 12345 {
				t.Fatalf("%s: %+v, %v", name, got, err)
			}
			r.add(series{pkg: "odd", bench: name}, got.sample)
			set, _ := r.set()
			if e := set.Entries[i]; e.Name != name || !slices.Equal(e.Values(unitAllocs), []float64{float64(1 - i)}) {
				t.Errorf("%s was read back as %+v", name, e)
			}
		}
		for _, f := range p.failures {
			r.fail("odd", f)
		}
		if set, _ := results.Read(bytes.NewReader(r.text()), "saved"); len(set.Entries) != 2 || len(set.Failures) != len(p.failures) {
			t.Errorf("the saved text reads as %+v:\n%s", set, r.text())
		}
	})
	t.Run("a suspect is timed afresh", func(t *testing.T) { checkTiming(t, sides, c) })
	t.Run("a benchmark can start its own program", func(t *testing.T) { checkRuns(t, p, "BenchmarkStartsItself") })
	t.Run("a hang ends", func(t *testing.T) {
		c.Timeout = 200 * time.Millisecond
		if _, err := p.runNative(t.Context(), "BenchmarkHangs", "1x", nil); err == nil || !strings.Contains(err.Error(), "did not end within 200ms") {
			t.Errorf("got %v", err)
		}
	})
}

func checkRuns(t *testing.T, p *program, bench string) {
	t.Helper()
	if _, err := p.runNative(t.Context(), bench, "1x", nil); err != nil {
		t.Error(err)
	}
}

func checkTiming(t *testing.T, sides pair[*Side], c *Config) {
	t.Helper()
	c.Samples, c.SampleTime, c.Second = 4, time.Millisecond, time.Millisecond
	m := newComparison(sides[0], sides[1], c, gate.Options{})
	m.benchmarks = []*benchmark{{pkg: "odd", name: "BenchmarkTurns", programs: pairPrograms(sides[0], sides[1])[0]}}
	m.benchmarks[0].wantTimed()
	m.runSecond(t.Context(), m.benchmarks[0])
	if err := m.time(t.Context()); err != nil {
		t.Fatal(err)
	}
	report, err := m.judge(m.screening)
	if err != nil || report.Rows[0].Verdict != gate.Regressed || len(report.Rows[0].New.Values) != leastConfirmingRounds {
		t.Errorf("got %+v, %v; want a regression on the fresh samples alone", report, err)
	}
}

func TestRecordsNameNoLineOfATextThatNobodySees(t *testing.T) {
	r := newRecord("new")
	r.add(series{pkg: "odd", bench: "BenchmarkA"}, sample{ops: 1, values: []value{exact(unitAllocs, 1)}})
	if set, err := r.set(); err != nil || set.Entries[0].Pos != (results.Pos{File: "new"}) {
		t.Errorf("got %+v, %v", set.Entries, err)
	}
}
