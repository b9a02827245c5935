package output

import (
	"io"
	"strings"
	"testing"

	"example.com/dodbench/internal/gate"
)

func TestEveryOutputShowsTrailersAndWhatTheyAccept(t *testing.T) {
	const name, trailer = "Sum/a_b<i>", "Accept-Regression: example.test/a.BenchmarkSum/a_b"
	for format, test := range map[string]struct {
		write            func(io.Writer, *gate.Report) error
		advice, accepted string
	}{
		"text":     {brief, "\n    " + trailer + "<i>\n", "\naccepted  BenchmarkSum"},
		"markdown": {Markdown, "\n\n    " + trailer + "<i>\n", "| accepted |"},
		"html":     {HTML, ">" + trailer + "&lt;i&gt;\n</pre>", ">accepted<"},
		"json":     {JSON, `"trailer": "` + trailer + `<i>"`, `"verdict": "accepted"`},
	} {
		after := func(message string) string {
			const pkg = "pkg: example.test/a\n"
			r := judge(t, pkg+samples(name, 4, 100, 0), pkg+samples(name, 4, 150, 1))
			r.Accept(gate.Change{Commits: []gate.Commit{{Hash: "abc1234", Message: message}}})
			return written(t, r, test.write)
		}
		if got := after("No trailer"); !strings.Contains(got, test.advice) {
			t.Errorf("%s lacks %q:\n%.3000s", format, test.advice, got)
		}
		got := after(trailer + "<i>")
		passes := strings.Contains(got, "PASS: 2 accepted regressions") || strings.Contains(got, `"verdict": "passed"`)
		if !passes || strings.Count(got, test.accepted) != 2 || !strings.Contains(got, "by commit abc1234") {
			t.Errorf("%s does not pass with two rows of %q and their commit:\n%.3000s", format, test.accepted, got)
		}
	}
}
