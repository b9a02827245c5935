package results

import (
	"encoding/json"
	"fmt"
	"regexp"
	"strings"
	"testing"
)

// plain has one of everything that a form must carry.
const plain = `goos: linux
goarch: amd64
pkg: example.test/a
cpu: Example CPU @ 3.00GHz
Unit rows/s better=higher
BenchmarkSum/größe=4µs-4   	 1000	       990 ns/op	 7 rows/s
BenchmarkSum/größe=4µs-4   	Loaded: 3 fixtures
    1000	       991 ns/op	 8 rows/s
BenchmarkSum/größe=4µs-4   	--- FAIL: BenchmarkSum/größe=4µs-4
    sum_test.go:14: total differs
PASS
ok  	example.test/a	7.204s
goos: linux
goarch: amd64
pkg: example.test/b
cpu: Example CPU @ 3.00GHz
BenchmarkSum/größe=4µs-4   	 1000	       5 ns/op
PASS
ok  	example.test/b	1.000s
`

var positions = regexp.MustCompile(`x:\d+: `)

// content is all that was read, but for the lines.
func content(set Set) string {
	text := positions.ReplaceAllString(outline(set), "")
	for _, e := range set.Entries {
		text += fmt.Sprint("; ", e.Metrics, e.Config.Get("goos"), " ", e.Config.Get("cpu"))
	}
	return fmt.Sprint(text, set.Unit("rows/s"))
}

const plainContent = "a Sum/größe=4µs@4×2; b Sum/größe=4µs@4×1; BenchmarkSum/größe=4µs-4 failed: sum_test.go:14: total differs; " +
	"[{ns/op [990 991]} {rows/s [7 8]}]linux Example CPU @ 3.00GHz; [{ns/op [5]}]linux Example CPU @ 3.00GHz{2 false}"

func expectPlain(t *testing.T, form, text string) {
	t.Helper()
	if got := content(mustRead(t, text)); got != plainContent {
		t.Errorf("%s:\n got %s\nwant %s", form, got, plainContent)
	}
}

// eachLine puts each line of text in place of the § in form. A ¤ is a digit that changes.
func eachLine(text, form string) string {
	var out strings.Builder
	for i, line := range strings.Split(strings.TrimSuffix(text, "\n"), "\n") {
		out.WriteString(strings.Replace(strings.ReplaceAll(form, "¤", fmt.Sprint(i%10)), "§", line, 1) + "\n")
	}
	return out.String()
}

var lineForms = map[string]string{
	"plain":              "§",
	"GitHub":             "2026-01-05T10:00:0¤.1234567Z §",
	"gh run view":        "Benchmarks (ubuntu, 1.26)\tRun go test\t2026-01-05T10:00:0¤.1234567Z §",
	"gh with a mark":     "test\tUNKNOWN STEP\t\ufeff2026-01-05T10:00:0¤.1234567Z §",
	"GitHub's page":      "Mon, 05 Jan 2026 10:00:0¤ GMT §",
	"GitLab":             "2026-01-05T10:00:0¤.123456Z 01O \x1b[0K§\x1b[0;m",
	"GitLab's section":   "section_start:176760720¤:step\r\x1b[0K§",
	"Jenkins":            "[2026-01-05T10:00:0¤.123Z] §",
	"Jenkins's clock":    "10:00:0¤  [bench] §",
	"Jenkins's notes":    "\x1b[8mha:////4Pq+AAAA==\x1b[0m§",
	"Buildkite":          "\x1b_bk;t=176760720012¤\a§\r",
	"TeamCity":           "[10:00:0¤] :\t [Step 1/2] §",
	"docker compose":     "\x1b[36mbench-1  | \x1b[0m§",
	"compose with times": "bench_1  | 2026-01-05T10:00:0¤.123456789Z §",
	"docker build":       "#12 ¤.412 §",
	"kubectl":            "[pod/bench-7d9f/main] 2026-01-05T10:00:0¤.1+01:00 §",
	"container runtime":  "2026-01-05T10:00:0¤.123456789Z stdout F §",
	"syslog":             "Jan  5 10:00:0¤ host.example bench[412]: §",
	"journal":            "2026-01-05T10:00:0¤+0100 host go[412]: §",
	"journal's uptime":   "[  12¤.345678] host go[412]: §",
	"package log":        "2026/01/05 10:00:0¤ §",
	"seconds":            "176760720¤.123456 §",
	"level":              "[INFO] §",
	"line numbers":       "    1¤\t§",
	"milliseconds":       "176760720012¤ §",
	"unknown":            "worker 3 @ 1¤ms ~ §",
	"colors":             "\x1b[1;38;5;208m§\x1b(B\x1b[m",
	"spelled colors":     "^[[32m§^[[0m",
	"link":               "\x1b]8;;file:///a\x1b\\§\x1b]8;;\x1b\\",
	"indented":           " \t  §  ",
	"quoted":             "> > §",
	"listed":             "- `§`",
	"CRLF":               "§\r",
	"CR CR LF":           "§\r\r",
	"blank lines":        "§\n",
	"progress":           "10%\r100%\r§",
	"stray lines":        "§\nmake: Entering directory\ngo: downloading x v1.0.0\ncpu: 4¤% busy\npkg: not found\nBenchmarking is fun\n{\"level\":\"info\"}",
}

func asEvents(text string) string {
	var streams [2][]string
	for i, output := range strings.SplitAfterN(text, "7.204s\n", 2) {
		for _, chunk := range regexp.MustCompile(`[^\t\n]*[\t\n]`).FindAllString(output, -1) {
			line, _ := json.Marshal(struct{ Time, Action, Package, Test, Output string }{"2026-01-05T10:00:00Z", "output", "example.test/" + "ab"[i:i+1], "Wrong", chunk})
			streams[i] = append(streams[i], string(line))
		}
	}
	// The second package is shorter, and still ends last.
	last := len(streams[1]) - 1
	var lines []string
	for i, line := range streams[0] {
		if lines = append(lines, line); i < last {
			lines = append(lines, streams[1][i], "go: downloading x v1.0.0")
		}
	}
	return strings.Join(append(lines, streams[1][last]), "\n") + "\n"
}

func TestLineForms(t *testing.T) {
	for name, form := range lineForms {
		expectPlain(t, name, eachLine(plain, form))
		expectPlain(t, name+" with -json", eachLine(asEvents(plain), form))
	}
	expectPlain(t, "levels", strings.Replace(eachLine(plain, "10:00:0¤ INFO §"), "INFO pkg", "WARN pkg", 1))
	expectPlain(t, "midnight", strings.Replace(eachLine(plain, "Tue 00:00:0¤ §"), "Tue", "Mon", 7))
	expectPlain(t, "CR", strings.ReplaceAll(plain, "\n", "\r"))
	expectPlain(t, "spaces for tabs", strings.ReplaceAll(plain, "\t", "   "))
	expectPlain(t, "rsyslog", eachLine(strings.ReplaceAll(plain, "\t", "#011"), lineForms["syslog"]))
	expectPlain(t, "no last line end", strings.TrimSpace(plain))
	expectPlain(t, "a long line", strings.Repeat("log 1 2/3 ", 300_000)+"\n"+strings.Replace(plain, "Loaded", strings.Repeat("x ", 100_000), 1))
	var docker strings.Builder
	for line := range strings.Lines(plain) {
		entry, _ := json.Marshal(map[string]string{"log": line, "stream": "stdout"})
		docker.WriteString(string(entry) + "\n")
	}
	expectPlain(t, "Docker's log file", docker.String())
}

func TestInterleavedServices(t *testing.T) {
	first, second, _ := strings.Cut(plain, "7.204s\n")
	a, b := strings.SplitAfter(eachLine(first+"7.204s", "a-1  | §"), "\n"), strings.SplitAfter(eachLine(second, "b-1  | §"), "\n")
	var text string
	for i, line := range a {
		if text += line; i < 5 {
			text += b[i]
		}
	}
	expectPlain(t, "two services", text+strings.Join(b[5:], ""))
}
