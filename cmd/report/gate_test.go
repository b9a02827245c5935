package main

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"example.com/dodbench/internal/cli"
	"example.com/dodbench/internal/gate"
	"example.com/dodbench/internal/testutil/filetest"
)

const gateCases = "../../internal/results/testdata/cases"

func gateCase(name string) []string {
	return []string{"gate", filepath.Join(gateCases, name, "old.txt"), filepath.Join(gateCases, name, "new.txt")}
}

func TestGateGivesEachCaseItsStatusAndReason(t *testing.T) {
	sum := []string{"FAIL: 1 regression", "regressed  BenchmarkSum-4  ns/op  1,000  1,500  +50.0%", "n=6"}
	reasons := map[string][]string{
		"log-splits-line":   {"regressed  BenchmarkLookup-4", "+50.0%", "n=6", "unchanged  BenchmarkSum-4"},
		"stray-config-line": sum, "utf16-powershell": sum, "test-json": sum, "ci-timestamps": sum,
		"odd-names-verbose": {"1 regressed, 3 unchanged", "regressed  BenchmarkTile/größe=4µs-4", `a<b&"c"|d`},
		"higher-is-better":  {"PASS", "improved", "MB/s and rows/s"},
		"failed-benchmark":  {"new.txt:11: BenchmarkMerge failed", "checksum differs"},
		"fail-but-pass":     {"new.txt:7: BenchmarkSum-4 failed"},
		"nan-metric":        {"+50.0%", "new.txt:8: NaN"},
		"zero-baseline":     {"2 regressed", "allocs/op    0    1  from 0", "no known direction"},
		"different-cpu":     {"Example CPU A", "Example CPU B", "GOMAXPROCS 4 against 2"},
		"one-sample":        {"new.txt:5: too few samples", "-count=10"},
		"nothing-judged":    {"NOT JUDGED: nothing to judge", "better=higher"},
		"alloc-rounding":    {"flips between 7 and 8"},
	}
	for line := range strings.Lines(filetest.Read(t, filepath.Join(gateCases, "expected.tsv"))) {
		fields := strings.Split(line, "\t")
		code, err := strconv.Atoi(fields[1])
		if err != nil || reasons[fields[0]] == nil {
			t.Fatalf("%q needs a status, and its reason here", line)
		}
		expect(t, gateCase(fields[0]), code, reasons[fields[0]]...)
	}
	args := gateCase("higher-is-better")
	expect(t, []string{"gate", args[2], args[1]}, 1, "FAIL: 1 regression in")
}

func TestGateMistakesAreNotRegressions(t *testing.T) {
	dir := t.TempDir()
	good := filetest.Write(t, filepath.Join(dir, "good.txt"), filetest.Read(t, gateCase("test-json")[1]))
	empty, out := filetest.Write(t, filepath.Join(dir, "empty"), ""), filepath.Join(dir, "out")
	for says, args := range map[string][]string{
		"takes OLD and NEW":      {good},
		"unknown flag":           {good, good, "--nope"},
		"does not exist":         {good, out},
		"no benchmark results":   {empty, good},
		"is not a run":           {dir, good},
		"only one side":          {"-", "-"},
		"could mean":             {good, good, "--threshold", "0.1"},
		"cannot read the sett":   {good, good, "--config", out},
		`did you mean "rules"`:   {good, good, "--config", filetest.Write(t, filepath.Join(dir, "bad.yaml"), "version: 1\nrule:\n")},
		"there is no format":     {good, good, "--format", "csv"},
		"overwrite an input":     {good, good, "--json", good},
		"another output":         {good, good, "--json", out, "--html", out},
		"there is no folder":     {good, good, "--html", filepath.Join(out, "a.html")},
		"pass --format markdown": {good, good, "--markdown", "-"},
	} {
		expect(t, append([]string{"gate"}, args...), 2, says)
	}
}

func TestGateReadsStandardInputAndWritesEveryOutput(t *testing.T) {
	dir, args := t.TempDir(), gateCase("odd-names-verbose")
	root := newRootCommand()
	root.SetIn(strings.NewReader(filetest.Read(t, args[2])))
	args = []string{"gate", args[1], "-", "--format", "json"}
	for _, format := range gateFileFormats {
		args = append(args, "--"+format, filepath.Join(dir, format))
	}
	var stdout, stderr strings.Builder
	if code := cli.Run(t.Context(), root, args, &stdout, &stderr); code != 1 || !json.Valid([]byte(stdout.String())) || stderr.Len() > 0 {
		t.Fatalf("exit %d with %s and %s", code, &stdout, &stderr)
	}
	for _, format := range gateFileFormats {
		if text := filetest.Read(t, filepath.Join(dir, format)); !strings.Contains(text, "größe=4µs") || !strings.Contains(text, "standard input") {
			t.Errorf("the %s is %s", format, text)
		}
	}

	// An output of an earlier comparison must not outlive unreadable input.
	expect(t, []string{"gate", args[1], filepath.Join(dir, "absent"), "--json", filepath.Join(dir, "json")}, 2)
	if text := filetest.Read(t, filepath.Join(dir, "json")); !strings.Contains(text, `"cause": "unreadable"`) {
		t.Errorf("the JSON is %s", text)
	}
}

func TestGateJudgesTheCountsOfRunFolders(t *testing.T) {
	const stored = "../../internal/report/testdata/v1"
	changed := t.TempDir()
	if err := os.CopyFS(changed, os.DirFS(stored)); err != nil {
		t.Fatal(err)
	}
	expect(t, []string{"gate", stored, changed}, 2, "timing.txt:8: too few samples", "need at least 7", "--samples 10")
	expect(t, []string{"gate", stored, changed, "--counts-only"}, 0, "PASS: no regression")
	simulated := filepath.Join(changed, "simulated.txt")
	expect(t, []string{"gate", stored, changed, "--markdown", simulated}, 2, "overwrite an input")
	filetest.Write(t, simulated, strings.Replace(filetest.Read(t, simulated), "42179 L1", "56000 L1", 1))
	expect(t, []string{"gate", stored, changed}, 1, "FAIL: 1 regression", "BenchmarkScene/form=soa/n=16384", "+32.8%")

	// The processors have one name, and are of two generations.
	manifest := filepath.Join(changed, "run.json")
	filetest.Write(t, manifest, strings.Replace(filetest.Read(t, manifest), `"l2": 524288`, `"l2": 1048576`, 1))
	expect(t, []string{"gate", stored, changed}, 1, "FAIL: 1 regression", "different machines", "32 KiB, 1 MiB, 32 MiB")
}

func TestGateFindsTheModulesSettings(t *testing.T) {
	args, dir := gateCase("test-json"), t.TempDir()
	for i := 1; i <= 2; i++ {
		args[i] = filetest.Write(t, filepath.Join(dir, strconv.Itoa(i)), filetest.Read(t, args[i]))
	}
	filetest.Write(t, filepath.Join(dir, "go.mod"), "module a\n")
	filetest.Write(t, filepath.Join(dir, gate.SettingsFile), "version: 1\nthreshold: 60%\n")
	t.Chdir(dir)
	expect(t, args, 0, "60%")
	expect(t, append(args, "--threshold", "40%"), 1, "40%")
	expect(t, append(args, "--config", filetest.Write(t, "other.yaml", "version: 1\n")), 1, "5%")
}
