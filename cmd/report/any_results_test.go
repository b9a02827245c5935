package main

import (
	"os"
	"path/filepath"
	"testing"

	"example.com/dodbench/internal/testutil/filetest"
)

func TestCompareRenderAndHistory(t *testing.T) {
	const cases, run = "../../internal/results/testdata/cases/", "../../internal/report/testdata/v1"
	before, after, dir := cases+"utf16-powershell/old.txt", cases+"utf16-powershell/new.txt", t.TempDir()
	expect(t, []string{"compare", before, after}, 0, "+50.00% (p=0.002 n=6) worse")
	expect(t, []string{"compare", "--format", "csv", before, after}, 0, "Sum-4,ns/op,6,1000,990,1010,6,1500,1485,1515,50,0.0021645,worse")
	expect(t, []string{"compare", "--format", "markdown", run, run}, 0, "instrument: simulated cache", "| L1-misses/op |")
	expect(t, []string{"compare", cases + "failed-benchmark/old.txt", cases + "failed-benchmark/new.txt"}, 0, "new.txt:11: BenchmarkMerge failed")
	expect(t, []string{"compare", "--format", "pdf", before, after}, 1, "choose from text, csv, markdown")
	expect(t, []string{"compare", before, os.DevNull}, 1, "has no benchmark results")

	expect(t, []string{"render", after}, 1, "with -o")
	expect(t, []string{"render", after, "-o", dir}, 0, "Charts: 1", filepath.Join(dir, "index.html"))
	expect(t, []string{"history", before, after, "-o", dir}, 0, "Charts: 1")
	expect(t, []string{"history", run, "--bench", "Alarm", "--unit", "ns/entity", "-o", dir}, 0, "Charts: ")

	filetest.Write(t, filepath.Join(dir, "index.html"), "mine")
	expect(t, []string{"render", after, "-o", dir}, 1, "index.html is in the way")
	expect(t, []string{"render", run, "-o", dir}, 1, `holds a "report"`)
}

func TestRenderingARunLosesNoFile(t *testing.T) {
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS("../../internal/report/testdata/v1")); err != nil {
		t.Fatal(err)
	}
	want := map[string]string{} // what must be there at the end
	put := func(name, text, endsAt string) {
		want[endsAt] = text
		filetest.Write(t, filepath.Join(dir, name), text)
	}
	put("scene-time.svg", "my chart", "earlier-report/scene-time.svg")
	expect(t, []string{"render", dir}, 1, "scene-time.svg is in the way: this command did not write it")

	// A report without a ledger is moved, since it may have been edited.
	put("index.html", "<title>dodbench on a laptop</title>", "earlier-report/index.html")
	put("scene-time.png", "my slide", "earlier-report/scene-time.png")
	put("photo.png", "my photo", "photo.png")
	expect(t, []string{"render", dir}, 0, "kept in "+filepath.Join(dir, "earlier-report"))
	expect(t, []string{"run", "--resume", dir}, 0, "Report: ")

	put("report.md", "my notes", "report.md")
	expect(t, []string{"render", dir}, 1, "report.md is in the way: it was changed")
	for name, text := range want {
		if got, err := os.ReadFile(filepath.Join(dir, name)); string(got) != text {
			t.Errorf("%s holds %.40q (%v), want %q", name, got, err, text)
		}
	}
}
