package gate

import (
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"example.com/dodbench/internal/testutil/filetest"
)

func settingsOf(t *testing.T, text string) Settings {
	t.Helper()
	s, err := ReadSettings(filetest.Write(t, filepath.Join(t.TempDir(), "gate.yaml"), text))
	if err != nil {
		t.Fatal(err)
	}
	return s
}

// The fixture must keep this meaning in every release.
func TestSettingsOfVersion1(t *testing.T) {
	plain := filetest.Read(t, "testdata/settings-v1.yaml")
	windows, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(strings.ReplaceAll(plain, "\n", "\r\n"))
	if err != nil {
		t.Fatal(err)
	}
	for _, text := range []string{plain, windows, "\uFEFF" + plain, strings.ReplaceAll(plain, "\n", "\r"), "# Gr\xf6\xdfe\n" + plain, "---\n" + plain + "---\n",
		strings.ReplaceAll(plain, ": ", ":\u00A0")} {
		s := settingsOf(t, text)
		for _, c := range []struct {
			name, unit string
			kind       Kind
			want       Limit
		}{
			{"Other", "ns/op", Timing, Limit{0.08, 0}},
			{"Other", "allocs/op", Count, Limit{0.02, 0}},
			{"Other", "L1-misses/op", Count, Limit{0.02, 100}},
			{"Noisy/size=1", "ns/op", Timing, Limit{0.3, 0}},
			{"Noisy/size=1", "allocs/op", Count, Limit{0.5, 0}},
			{"Noisy/size=16", "allocs/op", Count, Limit{0.02, 0}},
			{"Tiny", "LL-misses/op", Count, Limit{0.005, 4}},
			{"Tiny", "ns/op", Timing, Limit{0.08, 0}},
		} {
			if got := s.limit(Measurement{Name: "Benchmark" + c.name, Unit: c.unit}, c.kind); got != c.want {
				t.Errorf("%s of %s has the limit %v, want %v, in %q", c.unit, c.name, got, c.want, text)
			}
		}
		if !s.Ignores("a/experimental", "BenchmarkA") || s.Ignores("a/experimental", "BenchmarkKept") || s.Ignores("a", "BenchmarkA") {
			t.Errorf("the wrong benchmarks are ignored in %q", text)
		}
	}
}

func TestBadSettings(t *testing.T) {
	const rules = "version: 1\nrules:\n"
	for text, want := range map[string]string{
		"":                                       `gate.yaml: the settings must start with the line "version: 1"`,
		"threshold: 5%":                          `gate.yaml:1: the settings must start`,
		"version: 2\ncolor: red":                 `gate.yaml:1: these settings have version 2, and this dodbench reads up to version 1`,
		"version: 1\n\ntreshold: 5%":             `gate.yaml:3: unknown key "treshold"; did you mean "threshold"?`,
		"version: 1\ncountThreshold: 5%":         `did you mean "count-threshold"?`,
		"version: 1\nzebra: 1":                   `gate.yaml:2: unknown key "zebra". The keys here are count-threshold, miss-floor, rules, threshold and version`,
		rules + "- unit: a\n  bench: b":          `gate.yaml:4: unknown key "bench"; did you mean "benchmark"?`,
		"version: 1\nthreshold: 0.05":            `gate.yaml:2: threshold: "0.05" could mean 0.05% or 5%`,
		"version: 1\nthreshold: -5%":             `"-5%" is not a percentage`,
		"version: 1\nthreshold: NaN":             `"NaN" is not a percentage`,
		"version: 1\nthreshold:":                 `gate.yaml:2: threshold: the value is missing`,
		"version: 1\nthreshold: 5\nthreshold: 6": `gate.yaml:3: threshold is already set on line 2`,
		"version: 1\n---\nthreshold: 5%":         `one YAML document`,
		"version: 1\nrules: Sum":                 `gate.yaml:2: rules is a list`,
		"version = 1":                            `gate.yaml:1: expected lines of "key: value"`,
		"version: 1\n\tthreshold: 5%":            `gate.yaml:2: this is not YAML`,
		rules + "- benchmark: '('":               "gate.yaml:3: benchmark: error parsing regexp",
		rules + "- benchmark: [ab]":              "single quotes",
		rules + "- benchmark: A":                 "gate.yaml:3: a rule needs threshold",
		rules + "- ignore: true":                 "gate.yaml:3: a rule needs benchmark",
		rules + "- {unit: a, ignore: maybe}":     "neither true nor false",
	} {
		_, err := ReadSettings(filetest.Write(t, filepath.Join(t.TempDir(), "gate.yaml"), text))
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v, want %q", text, err, want)
		}
	}
}

func TestIgnoring(t *testing.T) {
	o := Options{Settings: settingsOf(t, "version: 1\nrules:\n- {benchmark: Flaky$, ignore: true}\n- {benchmark: Gone, threshold: 9%}")}
	sum := timed("Sum", 100, 6)
	for _, newer := range []string{timed("Flaky", 900, 6), timed("Flaky", 100, 1), "", "--- FAIL: BenchmarkFlaky-4\n"} {
		expect(t, judgeText(t, sum+timed("Flaky", 100, 6), sum+newer, o), 0, "gate.yaml:4: the rule for benchmark Gone matches nothing")
	}
}

func TestFindSettings(t *testing.T) {
	outer := t.TempDir()
	filetest.Write(t, filepath.Join(outer, SettingsFile), "")
	below := filepath.Dir(filetest.Write(t, filepath.Join(outer, "module", "a", "a.go"), ""))
	filetest.Write(t, filepath.Join(outer, "module", "go.mod"), "")
	if got := FindSettings(below); got != "" {
		t.Errorf("found %s outside the module", got)
	}
	want := filetest.Write(t, filepath.Join(outer, "module", ".dodbench-gate.yml"), "")
	if got := FindSettings(below); got != want {
		t.Errorf("found %q, want %s", got, want)
	}
}

func FuzzSettings(f *testing.F) {
	f.Add("version: 1\nrules:\n- &a {unit: x, ignore: true}\n- *a\n")
	f.Add("version: 1\nrules: &r\n- benchmark: *r\n---\n")
	f.Fuzz(func(t *testing.T, text string) {
		if s, err := parseSettings([]byte(text)); err == nil {
			if limit := s.limit(Measurement{Name: "BenchmarkA", Unit: "x"}, Count); !(limit.Threshold >= 0 && limit.Floor >= 0) {
				t.Errorf("%q gives the limit %v", text, limit)
			}
		}
	})
}
