package report

import (
	"regexp"
	"strings"
	"testing"

	"example.com/dodbench/internal/report/booklet"
)

// testdata/v2-packages is a real run of two packages that have a benchmark of the same name.
// Like storedRun, it must never be changed.
func TestStoredRunOfPackages(t *testing.T) {
	files := renderWhole(t, "testdata/v2-packages")
	contains(t, files, booklet.MarkdownFile,
		"At n=64 the winner is soa: 1.23 ns per element, 1.66× faster than aos.",
		"At n=64 the winner is aos: 22 ns per element, 7.9× faster than soa.",
		"elements of 64 bytes fill a cache", "simulated misses at sum/sum", "Native code under callgrind",
		"BenchmarkFlag in example.com/own/sum failed", "not today")
	contains(t, files, "sum-time.svg", "L1 48 KiB", "L2 1.25 MiB")
	contains(t, files, booklet.ComparisonsFile, "example.com/own/twin.BenchmarkSum/layout=soa/n=64,example.com/own/twin.BenchmarkSum/layout=aos/n=64,7.92")

	ofTheSuite := regexp.MustCompile(`(?i)data-oriented|\bticks?\b|\bentit|suite|ladder|vector path`)
	for name, text := range files {
		if word := ofTheSuite.FindString(text); word != "" && !strings.HasSuffix(name, ".csv") {
			t.Errorf("%s speaks of %q", name, word)
		}
	}
}
