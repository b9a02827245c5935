package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"example.com/dodbench/internal/testutil/filetest"
)

// saveTimes writes five samples of each benchmark, within 1% of its time, into a file of the working folder.
func saveTimes(t *testing.T, file string, lines ...string) {
	t.Helper()
	var text strings.Builder
	for _, line := range lines {
		var name string
		var ns float64
		if _, err := fmt.Sscan(line, &name, &ns); err != nil {
			text.WriteString(line + "\n")
			continue
		}
		for _, factor := range []float64{1 / 1.01, 1.01, 1, 1 / 1.005, 1.005} {
			fmt.Fprintf(&text, "Benchmark%s-4 100 %v ns/op\n", name, ns*factor)
		}
	}
	filetest.Write(t, file, text.String())
}

func expectFile(t *testing.T, path string, parts ...string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	for _, part := range parts {
		if !strings.Contains(string(text), part) {
			t.Errorf("%s lacks %q (%v):\n%s", path, part, err, text)
		}
	}
	return string(text)
}

func TestCompareWithinAFile(t *testing.T) {
	t.Chdir(t.TempDir())
	saveTimes(t, "sum.txt", "Sum/layout=aos/n=100 100", "Sum/layout=soa/n=100 200",
		"Sum/layout=aos/n=10K 40000", "Sum/layout=soa/n=10K 20000", "Parse 70")
	expect(t, strings.Fields("compare sum.txt --by layout"), 0,
		"At n=100 the winner is aos: 1 ns per element, 2.0× faster than soa.",
		"aos wins below about n=1,000 (between 100 and 10K), and soa above that", "0.494–0.506", "nothing to be compared with", "70 ns")
	expect(t, strings.Fields("compare sum.txt --format csv"), 0,
		"benchmark,baseline,ratio,low,high,verdict\nBenchmarkSum/layout=soa/n=100,BenchmarkSum/layout=aos/n=100,2,")
	expect(t, strings.Fields("compare sum.txt --by n"), 0, "== Sum/layout=aos", "400× slower")
	expect(t, strings.Fields("compare sum.txt --by algo"), 1, `no benchmark has the key "algo"`, `"layout" "n"`)
	saveTimes(t, "one.txt", "Parse 70")
	expect(t, strings.Fields("compare one.txt"), 1, "no two times to compare")
}

func TestPackagesStayApart(t *testing.T) {
	t.Chdir(t.TempDir())
	saveTimes(t, "all.txt", "pkg: x/a", "Sum/aos 100", "Sum/soa 50", "pkg: x/b", "Sum/aos 100", "Sum/soa 300")
	expect(t, strings.Fields("compare all.txt --format csv"), 0,
		"x/a.BenchmarkSum/soa,x/a.BenchmarkSum/aos,0.5,", "x/b.BenchmarkSum/soa,x/b.BenchmarkSum/aos,3,")
}

func TestRenderSeveralFiles(t *testing.T) {
	t.Chdir(t.TempDir())
	saveTimes(t, "aos.txt", "Sum/layout=aos 100")
	saveTimes(t, "soa.txt", "Sum/layout=soa 101")
	saveTimes(t, "new.txt", "Sum/layout=aos 25")
	comparisons := filepath.Join("out", "comparisons.csv")

	expect(t, strings.Fields("render aos.txt soa.txt -o out"), 0)
	expectFile(t, comparisons, "BenchmarkSum/layout=soa,BenchmarkSum/layout=aos,1.01,", ",equal")
	expectFile(t, filepath.Join("out", "report.md"), "Ratio to aos")

	expect(t, strings.Fields("render aos.txt new.txt -o out"), 0)
	expectFile(t, comparisons, "BenchmarkSum/layout=aos/file=new.txt,BenchmarkSum/layout=aos/file=aos.txt,0.25,")
	expect(t, strings.Fields("render aos.txt ./aos.txt -o out"), 1, "named twice")
}

func TestNamesInComparisonsStayText(t *testing.T) {
	t.Chdir(t.TempDir())
	saveTimes(t, "odd.txt", "X/k=<script>/../.. 100", "X/k=[a](b)|c/../.. 200")
	expect(t, strings.Fields("render odd.txt -o out"), 0)
	if html := expectFile(t, filepath.Join("out", "index.html"), "Ratio to &lt;script&gt;"); strings.Contains(html, "<script>") {
		t.Error("a name became markup")
	}
	if markdown := expectFile(t, filepath.Join("out", "report.md")); strings.Contains(markdown, "[a](b)") {
		t.Error("a name became a link")
	}
}
