package gate

import (
	"slices"
	"strings"
	"testing"
)

// withRegressions has benchmarks whose names are easy to confuse. All but Steady allocate more,
// and Encode is slower too.
func withRegressions(t *testing.T) *Report {
	t.Helper()
	text := func(allocs, ns float64) string {
		counted := func(names ...string) (text string) {
			for _, name := range names {
				text += lines(name, "%v allocs/op", allocs, allocs)
			}
			return text
		}
		return "pkg: example.test/m/codec\n" + timed("Encode", ns, 6) + timed("Steady", 100, 6) +
			counted("Encode", "EncodeAll", "Hash/size", "Hash/size-64", "Parse/two_words", "Parse/a.b#01", "Twin") +
			"pkg: example.test/m/store\n" + counted("Twin")
	}
	return judgeText(t, text(1, 100), text(2, 200), Options{})
}

func acceptedRows(r *Report) string {
	var names []string
	for _, row := range r.Rows {
		if row.Verdict == Accepted {
			names = append(names, strings.TrimPrefix(qualifiedName(&row), "example.test/m/")+" "+row.Unit)
		}
	}
	slices.Sort(names)
	return strings.Join(names, ", ")
}

func TestTrailerAcceptsOnlyWhatItNames(t *testing.T) {
	const (
		key    = "Accept-Regression: "
		time   = "codec.BenchmarkEncode ns/op"
		encode = "codec.BenchmarkEncode allocs/op, " + time
	)
	for _, test := range []struct{ line, accepts, note string }{
		{line: key + "BenchmarkEncode", accepts: encode},
		{line: key + "BenchmarkEncode-16", accepts: encode},
		{line: key + "codec.BenchmarkEncode-4 ns/op (it checks bounds now)", accepts: time},
		{line: key + "example.test/m/codec.BenchmarkEncode\tns/op # intended\r", accepts: time},
		{line: "    accept-regression:BenchmarkEncode\n\nAnother squashed commit", accepts: encode},
		{line: "* " + key + "BenchmarkEncode\n" + key + "BenchmarkEncode", accepts: encode},
		{line: key + "BenchmarkHash/size", accepts: "codec.BenchmarkHash/size allocs/op"},
		{line: key + "BenchmarkHash/size-64", accepts: "codec.BenchmarkHash/size-64 allocs/op"},
		{line: key + "BenchmarkHash/size-64-8", accepts: "codec.BenchmarkHash/size-64 allocs/op"},
		{line: key + "BenchmarkParse/two words", accepts: "codec.BenchmarkParse/two_words allocs/op"},
		{line: key + "BenchmarkParse/two words-4 allocs/op", accepts: "codec.BenchmarkParse/two_words allocs/op"},
		{line: key + "BenchmarkParse/a.b#01", accepts: "codec.BenchmarkParse/a.b#01 allocs/op"},
		{line: key + "m/store.BenchmarkTwin", accepts: "store.BenchmarkTwin allocs/op"},

		{line: key + "BenchmarkTwin", note: "needs a package"},
		{line: key + "ore.BenchmarkTwin", note: "has just that name"},
		{line: key + "BenchmarkParse", note: "with its sub-benchmarks"},
		{line: key + "BenchmarkEncod", note: "has just that name"},
		{line: key + "Benchmark.*", note: "has just that name"},
		{line: key + "BenchmarkSteady", note: "did not regress"},
		{line: key + "BenchmarkEncode B/op", note: `"B/op" is no unit`},
		{line: key + "BenchmarkEncode BenchmarkEncodeAll", note: "each benchmark takes a line"},
		{line: key + "all", note: trailerForm},
		{line: "Accept-Regression:\nBenchmarkEncode", note: trailerForm},
		{line: "Accept-Regression BenchmarkEncode", note: trailerForm},
		{line: "Accepted regressions: BenchmarkEncode", note: trailerForm},

		{line: "Accept regressions of BenchmarkEncode"},
		{line: "We could write " + key + "BenchmarkEncode"},
	} {
		r := withRegressions(t)
		r.Notes = nil
		r.Accept(Change{Commits: []Commit{{Hash: "abc1234", Message: "Subject\n\n" + test.line + "\n"}}})
		if got := acceptedRows(r); got != test.accepts || r.ExitCode() != ExitRegressed {
			t.Errorf("%q accepts %q with exit code %d, want %q and 1", test.line, got, r.ExitCode(), test.accepts)
		}
		notes := strings.Join(r.Notes, "\n")
		if !strings.Contains(notes, test.note) || (notes == "") != (test.note == "") {
			t.Errorf("%q: the notes are %q, want %q", test.line, notes, test.note)
		}
	}
}

func TestEachSuggestedTrailerAcceptsItsBenchmarkAlone(t *testing.T) {
	failed := withRegressions(t)
	failed.Accept(Change{})
	var all []Commit
	for _, suggested := range failed.Rows {
		commit := Commit{Hash: "abc1234", Message: suggested.Trailer}
		all = append(all, commit)
		r := withRegressions(t)
		r.Accept(Change{Commits: []Commit{commit}})
		for i, row := range r.Rows {
			want := failed.Rows[i].Verdict == Regressed && row.Pkg == suggested.Pkg && row.Name == suggested.Name
			if got := row.Verdict == Accepted; got != want {
				t.Errorf("%q: %v is %s", suggested.Trailer, row.Measurement, row.Verdict)
			}
		}
	}
	failed.Accept(Change{Commits: all})
	expect(t, failed, ExitPassed)
}

func TestTrailersInAShallowClone(t *testing.T) {
	r := withRegressions(t)
	r.Accept(Change{Cut: true, Commits: []Commit{{Message: "Accept-Regression: BenchmarkEncode", Doubtful: true}}})
	expect(t, r, ExitRegressed, "too shallow to show", "may lack commits")
	if got := acceptedRows(r); got != "" {
		t.Errorf("a commit that may be the base's accepted %s", got)
	}
}
