package history

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"example.com/dodbench/internal/testutil/filetest"
)

func TestATripledTimeIsWorseWhateverTheFilesAreCalled(t *testing.T) {
	h := mustNew(t, folder(t, map[string][2]string{
		"a.txt": {"date: Tue Mar 3 10:00:00 2026 +0000", "300"},
		"b.txt": {"date: Mon Mar 2 10:00:00 2026 +0000", "200"},
		"c.txt": {"date: Sun Mar 1 10:00:00 2026 +0000", "100"},
	}))
	var text strings.Builder
	if err := h.Page.WriteMarkdown(&text); err != nil {
		t.Fatal(err)
	}
	const want = "| 2026-03-03 | 2026-03-01 | 100 ns | 300 ns | +199.5% worse |"
	if !strings.Contains(text.String(), want) || len(h.Warnings) > 0 {
		t.Errorf("got the warnings %q, want none and %q in\n%s", h.Warnings, want, &text)
	}
}

func TestOrderIsRightOrInDoubt(t *testing.T) {
	const result, doubt = "BenchmarkSort-4 1 100 ns/op\n", "do not show which came first"
	dated := func(date string) string { return "date: " + date + "\n" + result }
	for name, test := range map[string]struct{ a, b, first, warning string }{
		"abbreviations":  {dated("Tue Mar 3 08:00:00 EST 2026"), dated("Tue Mar 3 12:00:00 CET 2026"), "b", ""},
		"summer's end":   {dated("Sun Oct 25 02:10:00 CET 2026"), dated("Sun Oct 25 02:50:00 CEST 2026"), "b", ""},
		"one vague zone": {dated("Tue Mar 3 12:00:00 CST 2026"), dated("Tue Mar 3 11:00:00 CST 2026"), "b", ""},
		"next day":       {dated("2026-03-04"), dated("2026-03-03"), "b", ""},
		"after results":  {result + "PASS\ndate: 2026-03-04\n", dated("2026-03-03"), "b", ""},
		"loose lines":    {"Date:   2026-03-04\n" + result, "date:2026-03-03\n" + result, "b", ""},
		"HTTP header":    {dated("2026-03-04") + "Date: Sun, 01 Mar 2026 10:00:00 GMT\n", dated("2026-03-03"), "b", ""},

		"equal":         {dated("2026-03-03T10:00:00Z"), dated("2026-03-03T11:00:00+01:00"), "a", doubt},
		"within a day":  {dated("2026-03-03"), dated("2026-03-03 10:00:00"), "a", doubt},
		"no zone":       {dated("2026-03-03 10:00:00"), dated("2026-03-03T12:00:00Z"), "a", doubt},
		"vague zone":    {dated("Tue Mar 3 12:00:00 IST 2026"), dated("2026-03-03T09:00:00Z"), "a", doubt},
		"no dates":      {result, result, "a", "no run has a date"},
		"appended runs": {dated("2026-03-01") + dated("2026-03-05"), dated("2026-03-03"), "b", "a.txt:3: this date"},
	} {
		dir := t.TempDir()
		filetest.Files{"a.txt": test.a, "b.txt": test.b}.Write(t, dir)
		h := mustNew(t, dir)
		first, warnings := filepath.Base(h.runs[0].Name), strings.Join(h.Warnings, "\n")
		warnsAsWanted := strings.Contains(warnings, test.warning) && (warnings == "") == (test.warning == "")
		if first != test.first+".txt" || !warnsAsWanted {
			t.Errorf("%s: %s is first, with %q; want %s and %q", name, first, warnings, test.first, test.warning)
		}
	}
}

func TestAnUnreadableDateNamesItsLine(t *testing.T) {
	for _, text := range []string{"03/01/2026", ""} {
		dir := folder(t, map[string][2]string{
			"a.txt": {"date: 2026-03-01", "1"}, "b.txt": {"commit: abc\ndate: " + text, "1"},
		})
		want := fmt.Sprintf("b.txt:2: cannot read the date %q", text)
		if _, err := New([]string{dir}, nil, Filter{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestNameOrder(t *testing.T) {
	names := []string{"v1.2-rc1.txt", "v1.2.txt", "v1.2.1.txt", "v1.9", "v1.10.txt"}
	if !slices.IsSortedFunc(names, nameOrder) {
		t.Errorf("got %q, want %q", slices.SortedFunc(slices.Values(names), nameOrder), names)
	}
}
