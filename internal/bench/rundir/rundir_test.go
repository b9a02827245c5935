package rundir

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/text/encoding/unicode"

	"example.com/dodbench/internal/suite"
)

const sampleLine = "BenchmarkToy/form=a/n=1-2 10 5 ns/op 5 ns/entity"

func toyManifest() Manifest {
	return Manifest{Started: time.Unix(0, 0).UTC(), Preset: "quick", Samples: 3, Plan: suite.Plan{
		Scenarios: []suite.Scenario{{Name: "toy", Forms: []suite.Form{{Name: "a"}}}},
		Cases:     []suite.Case{{Scenario: "toy", Form: "a", Point: suite.Point{N: 1}, Entities: 1}},
	}}
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantError(t *testing.T, err error, text string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), text) {
		t.Errorf("got error %v, want one with %q", err, text)
	}
}

// create stores a run with some samples.
func create(t *testing.T, dir string, m Manifest, samples int) string {
	t.Helper()
	w, err := Create(dir, m)
	check(t, err)
	for range samples {
		check(t, w.Append(TimingFile, "simd: go\n", sampleLine))
	}
	check(t, w.Close())
	return dir
}

func edit(t *testing.T, path string, change func(string) string) {
	t.Helper()
	text, err := os.ReadFile(path)
	check(t, err)
	check(t, os.WriteFile(path, []byte(change(string(text))), 0o666))
}

func TestNothingIsOverwritten(t *testing.T) {
	parent, m := t.TempDir(), toyManifest()
	first := create(t, FreeName(parent, m), m, 1)
	if second := FreeName(parent, m); second != first+"-2" || filepath.Base(first) != "1970-01-01-000000-quick" {
		t.Errorf("two runs of one second are named %s and %s", first, second)
	}
	_, err := Create(first, m)
	wantError(t, err, "already holds a run")
	_, err = Create(parent, m)
	wantError(t, err, "is not empty")

	w, err := Continue(first)
	check(t, err)
	_, err = Continue(first)
	wantError(t, err, "another process is measuring")
	check(t, w.Close())
}

func TestContinueAfterDamage(t *testing.T) {
	windows := func(text string) string {
		saved, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(strings.ReplaceAll(text, "\n", "\r\n"))
		check(t, err)
		return saved
	}
	for name, damage := range map[string]func(string) string{
		"a line cut short":  func(text string) string { return text + sampleLine[:len(sampleLine)-4] },
		"no last line feed": strings.TrimSpace,
		"saved on Windows":  windows,
	} {
		dir := create(t, t.TempDir(), toyManifest(), 2)
		edit(t, filepath.Join(dir, TimingFile), damage)
		edit(t, filepath.Join(dir, ManifestFile), windows)
		w, err := Continue(dir)
		check(t, err)
		check(t, w.Append(TimingFile, "simd: go\n", sampleLine))
		check(t, w.Close())
		run, err := Open(dir)
		check(t, err)
		if got := run.Timing.Benchmark("BenchmarkToy/form=a/n=1").Values[suite.TimeUnit]; !slices.Equal(got, []float64{5, 5, 5}) {
			t.Errorf("%s: the samples are %v, want three", name, got)
		}
	}
}

func TestContinueAfterALineCutAnywhere(t *testing.T) {
	const whole = "BenchmarkToy/form=a/n=1-2 \t 10\t 123 ns/op\t 12.5 ns/entity"
	for _, end := range []string{"12", "123 n", "123 ns/o", "12.", "12.5 ns", "12.5 ns/enti"} {
		dir := create(t, t.TempDir(), toyManifest(), 1)
		cut := whole[:strings.Index(whole, end)+len(end)]
		edit(t, filepath.Join(dir, TimingFile), func(string) string { return whole + "\n" + cut })
		w, err := Continue(dir)
		check(t, err)
		check(t, w.Append(TimingFile, "", whole))
		check(t, w.Close())
		run, err := Open(dir)
		check(t, err)
		got := run.Timing.Benchmark("BenchmarkToy/form=a/n=1")
		if got.Samples != 2 || !slices.Equal(got.Units, []string{"ns/op", "ns/entity"}) || run.Timing.BadLines != nil {
			t.Errorf("cut after %q: got %+v and the bad lines %v", end, got, run.Timing.BadLines)
		}
		if want := []string{"timing.txt:2: this line was cut short"}; !slices.Equal(run.Warnings, want) {
			t.Errorf("cut after %q: the warnings are %q", end, run.Warnings)
		}
	}
}

func TestBadManifests(t *testing.T) {
	for want, change := range map[string][2]string{
		"format version 3, and this dodbench reads up to version 2": {`"format": 1`, `"format": 3, "cases": 0`},
		"run.json:2: invalid character":                             {`"format": 1`, `format: 1`},
		"run.json:5: json: cannot unmarshal string":                 {`"samples": 3`, `"samples": "3"`},
		"run.json: this is not UTF-8 text":                          {"{", "{\x00"},
		`the scenario name "../toy"`:                                {`"name": "toy"`, `"name": "../toy"`},
		"case 1 (toy, b, n=1)":                                      {`"form": "a"`, `"form": "b"`},
		"a place after its parent":                                  {`"name": "a"`, `"name": "a", "parent": "a"`},
	} {
		dir := create(t, t.TempDir(), toyManifest(), 0)
		edit(t, filepath.Join(dir, ManifestFile), func(text string) string { return strings.Replace(text, change[0], change[1], 1) })
		_, err := Open(dir)
		wantError(t, err, want)
	}
	_, err := Open(t.TempDir())
	wantError(t, err, "is not a run")
}

func TestNewestUnfinished(t *testing.T) {
	parent, m := t.TempDir(), toyManifest()
	_, err := NewestUnfinished(parent)
	wantError(t, err, "no unfinished run")
	for _, run := range []struct {
		name    string
		samples int
	}{{"z-oldest", 1}, {"m-newer", 2}, {"a-finished", 3}} {
		m.Started = m.Started.Add(time.Hour)
		create(t, filepath.Join(parent, run.name), m, run.samples)
	}
	if got, err := NewestUnfinished(parent); err != nil || filepath.Base(got) != "m-newer" {
		t.Errorf("got %s, %v", got, err)
	}
}

func TestRetriesLeaveATrace(t *testing.T) {
	m := toyManifest()
	m.Failures = []Failure{{Benchmark: "BenchmarkA", File: TimingFile}, {Benchmark: "BenchmarkB", File: SimulatedFile}}
	dir := create(t, t.TempDir(), m, 0)
	w, err := Continue(dir)
	check(t, err)
	check(t, w.Close())
	run, err := Open(dir)
	check(t, err)
	if run.Failures != nil || len(run.Resumed) != 1 || !slices.Equal(run.Retried, []string{"BenchmarkA"}) {
		t.Errorf("failures %v, resumed %v, retried %v", run.Failures, run.Resumed, run.Retried)
	}
}
