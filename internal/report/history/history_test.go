package history

import (
	"fmt"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"example.com/dodbench/internal/render/chart"
	"example.com/dodbench/internal/testutil/filetest"
)

// folder holds a file for each name, with its header and six samples near its value.
func folder(t *testing.T, runs map[string][2]string) string {
	t.Helper()
	dir := t.TempDir()
	for name, run := range runs {
		text := run[0] + "\n"
		for i := range 6 {
			text += fmt.Sprintf("BenchmarkSort/algo=a-4 1 %s.%d ns/op\n", run[1], i)
		}
		filetest.Write(t, filepath.Join(dir, name), text)
	}
	return dir
}

func mustNew(t *testing.T, paths ...string) *History {
	t.Helper()
	h, err := New(paths, nil, Filter{})
	if err != nil {
		t.Fatal(err)
	}
	return h
}

func TestLinesBreakWhereConditionsChange(t *testing.T) {
	h := mustNew(t, folder(t, map[string][2]string{
		"v8.txt":  {"cpu: One\ngo: go1.25.0", "100"},
		"v9.txt":  {"", "100"},
		"v10.txt": {"cpu: Two", "50"},
		"v11.txt": {"cpu: Two\ngo: go1.26.0", "40"},
		"v12.txt": {"cpu: Two\ngo: go1.26.0", "60"},
	}))
	body := h.chart(panels(h.series)[0]).Body.(chart.Curves)
	var apart []bool
	for _, p := range body.Curves[0].Points {
		apart = append(apart, p.Apart)
	}
	if got, want := fmt.Sprint(h.labels, apart, body.Marks), "[v8 v9 v10 v11 v12] [false false true true false] [{1.5 other machine} {2.5 other toolchain}]"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	var text strings.Builder
	if err := h.Page.WriteMarkdown(&text); err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{"cpu from One to Two", "Go from go1.25.0 to go1.26.0", "| Sort/algo=a | v12 | v11 | 40.2 ns | 60.2 ns | +49.7% worse |"} {
		if !strings.Contains(text.String(), want) {
			t.Errorf("no %q in\n%s", want, &text)
		}
	}
}

func TestOrder(t *testing.T) {
	dir := folder(t, map[string][2]string{"a.txt": {"date: 2099-01-02", "1"}, "b.txt": {"date: 2001-01-01T10:00:00Z", "1"}, "c.md": {"", "1"}})
	h := mustNew(t, dir, "../testdata/v1", filepath.Join(dir, "a.txt"))
	if len(h.runs) != 3 || h.labels[0] != "2001-01-01" || h.runs[1].Run == nil || h.labels[2] != "2099-01-02" {
		t.Errorf("got %v", h.labels)
	}
	h = mustNew(t, dir, filepath.Join(dir, "c.md"))
	warned := regexp.MustCompile(`c.md has no date.*against the others' dates`).MatchString(fmt.Sprint(h.Warnings))
	if fmt.Sprint(h.labels) != "[2099-01-02 2001-01-01 c]" || !warned {
		t.Errorf("got %v and %v", h.labels, h.Warnings)
	}
}

func TestErrors(t *testing.T) {
	dir := folder(t, map[string][2]string{"a.txt": {"", "1"}})
	for want, test := range map[string]struct {
		path string
		Filter
	}{
		"does not exist":     {path: "nowhere"},
		"holds neither runs": {path: t.TempDir()},
		"nothing to chart":   {dir, Filter{Names: regexp.MustCompile("Other")}},
		"--unit":             {dir, Filter{Units: []string{"B/op"}}},
	} {
		if _, err := New([]string{test.path}, nil, test.Filter); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
