package report

import (
	"regexp"
	"strings"
	"testing"
	"testing/fstest"

	"example.com/dodbench/internal/bench/rundir"
	"example.com/dodbench/internal/report/booklet"
	"example.com/dodbench/internal/testutil/filetest"
)

// withCounters renders the stored run as if another machine had taken it, with more
// fields in its manifest. countsOf gives what follows each sample of a benchmark.
func withCounters(t *testing.T, machine, fields string, countsOf func(benchmark string) string) map[string]string {
	t.Helper()
	stored := filetest.Under(t, instrumentedRun)
	manifest := strings.NewReplacer(`"cpu": "AMD EPYC",`, machine+",", `"format": 1,`, `"format": 1, `+fields+",").
		Replace(stored[rundir.ManifestFile])
	timing := regexp.MustCompile(`(?m)^Benchmark.*`).ReplaceAllStringFunc(stored[rundir.TimingFile],
		func(sample string) string { return sample + "\t" + countsOf(strings.Fields(sample)[0]) })
	run, err := rundir.OpenFS(fstest.MapFS{
		rundir.ManifestFile: {Data: []byte(manifest)}, rundir.TimingFile: {Data: []byte(timing)},
	})
	check(t, err)
	out := t.TempDir()
	check(t, New(run).Write(out))
	return filetest.Under(t, out)
}

func TestStoredCacheMissesAreShownAtTheirTrueLevel(t *testing.T) {
	const both = "L1 misses | last-level misses |"
	for _, test := range []struct {
		machine, columns, cells, unit string
		warned                        bool
	}{
		{`"cpu": "INTEL(R) XEON(R) GOLD 6548Y+"`, both, "| 7 | 3 |", "hw-LL-misses/op", false},
		{`"cpu": "AMD EPYC"`, "L1 misses | L2 misses |", "| 7 | 3 |", "hw-L2-misses/op", false},
		{`"cpu": "Arm Neoverse N1"`, "L1 misses |", "| 7 |", "hw-cache-misses/op", false},
		{`"cpu": "Intel Core", "efficiencyThreads": 8`, both, "| 7 | 3 |", "hw-LL-misses/op", true},
	} {
		t.Run(test.machine, func(t *testing.T) {
			files := withCounters(t, test.machine, `"counters": "hardware"`,
				func(string) string { return "7168 hw-L1-misses/op\t3072 hw-LL-misses/op" })
			contains(t, files, booklet.MarkdownFile,
				"| Counters, per rocket at n=1K | ns, by the clock | "+test.columns+"\n", test.cells+"\n")
			contains(t, files, booklet.CSVFile, ",counters,"+test.unit+",6,3072,")
			text := files[booklet.MarkdownFile]
			if strings.Contains(text, "on one kind of core") != test.warned || strings.Contains(text, "Refused") {
				t.Errorf("the warnings are wrong:\n%s", text)
			}
		})
	}
}

func TestRefusedCountsAreNamed(t *testing.T) {
	const fields = `"counters": "hardware", "counterUnits": ["hw-cycles/op", "hw-L1-misses/op", "hw-LL-misses/op"]`
	oopSamples := 0
	files := withCounters(t, `"cpu": "QEMU Virtual CPU", "efficiencyThreads": 8`, fields, func(benchmark string) string {
		if strings.HasPrefix(benchmark, "BenchmarkRockets/form=oop/n=1024-") {
			if oopSamples++; oopSamples <= 2 {
				return "7168 hw-cycles/op"
			}
		}
		return "7168 hw-cycles/op\t3072 hw-LL-misses/op"
	})
	contains(t, files, booklet.MarkdownFile, "| cycles | L1 misses | last-level misses |", "| 7 | refused | 3 |",
		"too small a share of the time: L1 misses in 18 of 18 samples; last-level misses in 2 of 18 samples.")
	if strings.Contains(files[booklet.MarkdownFile], "on one kind of core") {
		t.Error("a run that opened each PMU is said to have opened one")
	}
}
