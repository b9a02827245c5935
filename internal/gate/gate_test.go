package gate

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"example.com/dodbench/internal/results"
)

func side(t *testing.T, name, text string) Side {
	t.Helper()
	set, err := results.Read(strings.NewReader(text), name)
	if err != nil {
		t.Fatal(err)
	}
	return Side{name, set}
}

func judgeText(t *testing.T, older, newer string, o Options) *Report {
	t.Helper()
	return Judge(side(t, "old.txt", older), side(t, "new.txt", newer), o)
}

// lines writes a result line for each value. The format takes the value.
func lines(name, format string, values ...float64) string {
	var text strings.Builder
	for _, v := range values {
		fmt.Fprintf(&text, "Benchmark%s-4 100 "+format+"\n", name, v)
	}
	return text.String()
}

// around returns n different values within 2% of a median.
func around(median float64, n int) []float64 {
	values := make([]float64, n)
	for i := range values {
		values[i] = median * (1 + 0.04*(float64(i)-float64(n-1)/2)/float64(n))
	}
	return values
}

func timed(name string, ns float64, n int) string { return lines(name, "%v ns/op", around(ns, n)...) }

// steady returns timings of that many other benchmarks.
func steady(benchmarks, n int) string {
	var text strings.Builder
	for i := range benchmarks {
		text.WriteString(timed(fmt.Sprint("Steady", i), 500, n))
	}
	return text.String()
}

func find(t *testing.T, r *Report, name, unit string) Row {
	t.Helper()
	i := slices.IndexFunc(r.Rows, func(row Row) bool { return row.Name == "Benchmark"+name && row.Unit == unit })
	if i < 0 {
		t.Fatalf("there is no row for %s of %s in %+v", unit, name, r.Rows)
	}
	return r.Rows[i]
}

// expect checks the exit code, and that the problems and notes say some things.
func expect(t *testing.T, r *Report, code int, parts ...string) {
	t.Helper()
	said := strings.Join(r.Notes, "\n")
	for _, p := range r.Problems {
		said += fmt.Sprintf("\n%s %v: %s %s", p.Cause, p.At, p.Message, p.Advice)
		if p.At.File == "" || p.Advice == "" {
			t.Errorf("%+v lacks its place or advice", p)
		}
	}
	if r.ExitCode() != code {
		t.Errorf("the exit code is %d, want %d: %s\n%+v", r.ExitCode(), code, said, r.Rows)
	}
	if r.Count(NotJudged) > 0 && len(r.Problems) == 0 {
		t.Error("a row is not judged, and no problem says why")
	}
	for _, part := range parts {
		if !strings.Contains(said, part) {
			t.Errorf("the report does not say %q: %s", part, said)
		}
	}
}

func TestWhatCannotBeJudged(t *testing.T) {
	sum, slow, merge := timed("Sum", 100, 6), timed("Sum", 150, 6), timed("Merge", 100, 6)
	allocs := func(n float64) string { return lines("Pack", "%v allocs/op", n, n) }
	const skip = "    m_test.go:9: no input\n--- SKIP: BenchmarkMerge\n"
	const failure = "--- FAIL: BenchmarkMerge\n"
	for name, c := range map[string]struct {
		older, newer string
		options      Options
		code         int
		says         string
	}{
		"missing":                   {sum + merge, sum, Options{}, 2, "missing old.txt:7: BenchmarkMerge-4 is missing from new.txt"},
		"allowed to be missing":     {sum + merge, sum, Options{AllowMissing: true}, 0, ""},
		"cut short, though allowed": {"goos: linux\n" + sum + merge + "PASS\n", "goos: linux\n" + sum, Options{AllowMissing: true}, 2, "failed new.txt:7: the run was cut short"},
		"neither side has an end":   {"goos: linux\n" + sum + merge, "goos: linux\n" + sum, Options{AllowMissing: true}, 0, ""},
		"frames are missing":        {sum + "instrument: " + results.Frames + "\n" + sum, sum, Options{}, 0, ""},
		"added":                     {sum, sum + merge, Options{}, 0, ""},
		"skips now":                 {sum + merge, sum + skip, Options{}, 2, "skipped new.txt:8: BenchmarkMerge skips itself in new.txt: m_test.go:9: no input"},
		"skipped before":            {sum + skip, sum + timed("Merge/part", 100, 6), Options{}, 2, "BenchmarkMerge skips itself in old.txt"},
		"may skip":                  {sum + merge, sum + skip, Options{AllowMissing: true}, 0, ""},
		"skips on both sides":       {sum + skip, sum + skip, Options{}, 0, ""},
		"only skips":                {merge, skip, Options{AllowMissing: true}, 2, "nothing-judged"},
		"no direction":              {lines("A", "%v rows/s", 44), lines("A", "%v rows/s", 22), Options{}, 2, "'Unit rows/s better=lower'"},
		"all ignored":               {sum, slow, Options{Settings: settingsOf(t, "version: 1\nrules:\n- {benchmark: ., ignore: true}")}, 2, "nothing-judged"},
		"the first benchmarks":      {"", sum, Options{First: true}, 0, ""},
		"a shard with a new one":    {"", sum, Options{Elsewhere: true}, 0, ""},
		"a shard with a lost one":   {sum, "", Options{Elsewhere: true}, 2, "is missing"},
		"regressed and missing":     {sum + merge, slow, Options{}, 1, "--allow-missing"},
		"nothing in common":         {sum, merge, Options{AllowMissing: true}, 2, "nothing-in-common new.txt:1"},
		"another package":           {"pkg: a\n" + sum, "pkg: b\n" + sum, Options{}, 2, "BenchmarkSum-4 of b"},
		"no counts":                 {sum, sum, Options{CountsOnly: true}, 2, "-benchmem"},
		"counts only":               {sum + allocs(2), slow + allocs(2), Options{CountsOnly: true}, 0, ""},
		"failed, though allowed":    {sum + merge, sum + failure, Options{AllowMissing: true}, 2, "failed new.txt:7"},
		"failed on the old side":    {sum + failure, sum, Options{}, 2, "failed old.txt:7"},
		"no finite time":            {sum + merge, sum + "BenchmarkMerge-4 1 NaN ns/op\n", Options{}, 2, "unreadable new.txt:7"},
		"a unit is gone":            {"BenchmarkSum-4 1 100 ns/op 3 allocs/op\n" + sum, sum, Options{}, 2, "missing new.txt:1: BenchmarkSum-4 lacks allocs/op, which it has at old.txt:1 Run both sides with go test -benchmem"},
		"a unit may be gone":        {"BenchmarkSum-4 1 100 ns/op 3 allocs/op\n" + sum, sum, Options{AllowMissing: true}, 0, ""},
		"unjudged units are gone":   {"BenchmarkSum-4 1 100 ns/op 3 MB/s 4 things\n" + sum, sum, Options{}, 0, ""},
		"a damaged line":            {sum, "BenchmarkSum-4 \t 100\t 15\n" + sum, Options{}, 2, "unreadable new.txt:1: a line of BenchmarkSum-4 is damaged: missing units"},
		"a damaged old line":        {sum + "BenchmarkMerge-4 100 1,5 ns/op\n", sum + merge, Options{}, 2, "unreadable old.txt:7"},
		"a skip in a later repeat":  {sum, sum + "BenchmarkSum-4 \t 0\t NaN ns/op\n", Options{}, 0, "ran 0 times"},
		"a size is no GOMAXPROCS":   {strings.ReplaceAll(timed("H/size", 9, 6), "-4", "-64"), strings.ReplaceAll(timed("H/size", 9, 6), "-4", "-64") + strings.ReplaceAll(timed("H/size", 9, 6), "-4", "-128"), Options{}, 0, ""},
		"another processor":         {"cpu: A\n" + sum, "cpu: B\n" + slow, Options{}, 2, `different-machine new.txt:1: the timings are from different machines: cpu "A" against "B"`},
		"another system":            {"goos: linux\n" + sum, "goos: darwin\n" + sum, Options{}, 2, "darwin"},
		"other threads":             {sum, strings.ReplaceAll(slow, "-4", "-8"), Options{}, 2, "GOMAXPROCS 4 against 8"},
		"two machines in a file":    {"cpu: A\n" + sum, "cpu: A\n" + sum + "cpu: B\n" + sum, Options{}, 2, "different-machine new.txt:8"},
		"counts of two machines":    {"cpu: A\n" + sum + allocs(2), "cpu: B\n" + sum + allocs(4), Options{}, 1, "different-machine"},
		"counts of two releases":    {"go: go1.26.1\n" + allocs(2), "go: go1.27.0\n" + allocs(4), Options{}, 2, "different-toolchain new.txt:1"},
		"one release, two systems":  {"go: go1.26.1\n" + allocs(2), "go: go version go1.26.1 darwin/arm64\n" + allocs(4), Options{}, 1, ""},
		"timings of two releases":   {"go: go1.26.1\n" + sum, "go: go1.27.0\n" + slow, Options{}, 1, "may come from the toolchain"},
	} {
		t.Run(name, func(t *testing.T) { expect(t, judgeText(t, c.older, c.newer, c.options), c.code, c.says) })
	}
}

func TestAFailureIsReportedOnce(t *testing.T) {
	sum := timed("Sum", 100, 6)
	failures := strings.Repeat("--- FAIL: BenchmarkMerge\n--- FAIL: BenchmarkMerge-4\n", 3)
	if r := judgeText(t, sum+timed("Merge/a", 1, 6)+timed("Merge/b", 1, 6), sum+failures, Options{}); len(r.Problems) != 1 || r.Count(NotJudged) != 2 {
		t.Errorf("got %+v and %d rows not judged, want one failure for both", r.Problems, r.Count(NotJudged))
	}
}

func TestDirections(t *testing.T) {
	for _, c := range []struct {
		declaration  string
		older, newer []float64
		want         Verdict
	}{
		{"", around(100, 6), around(200, 6), Shown},
		{"assume=exact", []float64{100}, []float64{200}, Shown},
		{"better=lower", around(100, 6), around(200, 6), Regressed},
		{"better=higher", around(100, 6), around(200, 6), Improved},
		{"better=higher", around(100, 6), around(90, 6), Regressed},
		{"better=higher", around(-100, 6), around(-120, 6), Regressed},
		{"better=lower", []float64{100}, []float64{200}, NotJudged},
		{"better=lower assume=exact", []float64{100}, []float64{102}, Regressed},
		{"better=lower assume=exact", []float64{100}, []float64{101}, Unchanged},
		{"better=higher assume=exact", []float64{100}, []float64{98}, Regressed},
		{"better=lower assume=exact", []float64{0}, []float64{1}, Regressed},
	} {
		r := judgeText(t, lines("A", "%v things", c.older...), "Unit things "+c.declaration+"\n"+lines("A", "%v things", c.newer...), Options{})
		if got := find(t, r, "A", "things").Verdict; got != c.want {
			t.Errorf("%q from %v to %v is %s, want %s", c.declaration, c.older, c.newer, got, c.want)
		}
	}
}
