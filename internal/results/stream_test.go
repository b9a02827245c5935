package results

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

const (
	header = "goos: linux\npkg: x/p\n"
	result = "\t 100\t 5 ns/op\n"
)

func TestOutlines(t *testing.T) {
	for name, test := range map[string][2]string{
		"output without a line end": {"loadingBenchmarkA-2" + result + "BenchmarkA-2 \tdone1000000000\t 0.3 ns/op\nBenchmarkA-2 \t7 keys" + result, "A@2×3"},
		"output with numbers":       {"BenchmarkA-2 \t2 3 workers\n10 20 items/s\nBenchmarkA\npkg: y\n" + result, "A@2×1"},
		"output on both sides":      {header + ".BenchmarkA-2 \t.     100\t 5 ns/op\n?   \tx/BenchmarkB\t[no test files]\n", "p A@2×1"},
		"output of its own name":    {"BenchmarkA-2 \tBenchmarkA 1\nBenchmarkA 100\nBenchmarkA\t10000\n" + result, "A@2×1"},
		"output like an end":        {header + "BenchmarkA-2 \t1 check\nPASS\nFAIL\n" + result, "p A@2×1"},
		"output like a prefix":      {header + "BenchmarkA-2 \tid | name\n[db] closing " + result, "p A@2×1"},
		"output, and no time":       {"BenchmarkA-2 \tx\n  10\t   3.000 widgets\n", "A@2×1"},
		"output after a bare name":  {"BenchmarkA/x-2\nhello\n" + result, "A/x@2×1"},
		"comments and logs":         {"# BenchmarkA" + result + "  a_test.go:3: BenchmarkA" + result + "BenchmarkA is faster now\nBenchmark results: 3\n", ""},
		"lines in one log entry":    {`{"log":"BenchmarkA\nUnit x better=lower\nBenchmarkA 1 5 ns/op\n"}`, "A@1×1"},
		"a result of 64 KiB": {
			"BenchmarkA 1" + strings.Repeat(" 5 ns/op", 8192) + "\nBenchmarkA" + result,
			"A@1×1; x:1: the line is too long for a result",
		},
		"a skip":                 {header + "BenchmarkA-2 \t--- SKIP: BenchmarkA-2\nBenchmarkB\n--- SKIP: BenchmarkB\n", ""},
		"packages by their ends": {"BenchmarkA" + result + "ok  \tx/p\t1.0s\nBenchmarkA" + result + "ok  \tx/q\t1.0s\n", "p A@1×1; q A@1×1"},
		"repeated runs":          {strings.Repeat(header+"BenchmarkA"+result+"PASS\nok  \tx/p\t1.0s\n", 2), "p A@1×2"},
		"bad values": {
			"BenchmarkA 1 +Inf ns/op\nBenchmarkA 1 1,5 ns/op\nBenchmarkA 1 1e999 ns/op\nBenchmarkA 0 0 ns/op\n",
			"A@1×1; x:1: +Inf ns/op is not a measurement; x:2: parsing measurement: invalid syntax; " +
				"x:3: parsing measurement: value out of range; x:4: the benchmark ran 0 times",
		},

		"a panic":                {header + "BenchmarkA-2 \tpanic: boom\n\ngoroutine 7 [running]:\nexit status 2\nFAIL\tx/p\t0.1s\nFAIL\n", "x:3: BenchmarkA-2 panicked: panic: boom"},
		"a printed panic":        {header + "panic: recovered\nBenchmarkA" + result + "exit status 3\nPASS\n", "p A@1×1"},
		"a timeout":              {header + "panic: test timed out after 10m0s\nFAIL\tx/p\t600.1s\n", "x:3: x/p was cut short: panic: test timed out after 10m0s"},
		"a signal":               {header + "BenchmarkA-2 \tsignal: killed\nFAIL\tx/p\t3.0s\n", "x:3: BenchmarkA-2 was cut short: signal: killed"},
		"an exit":                {header + "exit status 3\nFAIL\tx/p\t3.0s\n", "x:3: x/p failed: exit status 3"},
		"another command's exit": {header + "BenchmarkA" + result + "ok  \tx/p\t1.0s\nexit status 1\n", "p A@1×1"},
		"a failed test":          {"--- FAIL: TestA (0.00s)\n    a_test.go:5: no\nFAIL\nFAIL\tx/p\t0.1s\n", "x:1: TestA failed: a_test.go:5: no"},
		"failed parents": {
			header + "    a_test.go:5: no\n--- FAIL: BenchmarkA/b-2\n--- FAIL: BenchmarkA/b\n--- FAIL: BenchmarkA\nFAIL\n", "x:4: BenchmarkA/b-2 failed: a_test.go:5: no",
		},
		"a build failure": {"# x/p [x/p.test]\n./a.go:3:1: undefined: b\nFAIL\tx/p [build failed]\nFAIL\n", "x:3: x/p did not build: ./a.go:3:1: undefined: b"},
		"build events": {
			`{"ImportPath":"x/p [x/p.test]","Action":"build-output","Output":"# x/p [x/p.test]\n./a.go:3:1: undefined: b\n"}
{"ImportPath":"x/p [x/p.test]","Action":"build-fail"}
{"Action":"start","Package":"x/p"}
{"Action":"output","Package":"x/p","Output":"FAIL\tx/p [build failed]\n"}
{"Action":"fail","Package":"x/p","FailedBuild":"x/p [x/p.test]"}
`, "x:4: x/p did not build: ./a.go:3:1: undefined: b",
		},
		"a fail event":                {`{"Action":"fail","Package":"x/p"}`, "x:1: x/p failed"},
		"events that stop":            {`{"Action":"start","Package":"x/p"}` + "\n", "x:1: x/p was cut short: the package started and never ended"},
		"half an event":               {`{"Time":"2026","Act`, "x:1: the run was cut short: the last line is incomplete"},
		"a name without result":       {header + "BenchmarkA-2 \t", "x:3: BenchmarkA-2 was cut short: it has no result"},
		"the same with -v":            {header + "BenchmarkA\n", "x:3: BenchmarkA was cut short: it has no result"},
		"a stop after a printed PASS": {header + "PASS\nBenchmarkA\n", "x:4: BenchmarkA was cut short: it has no result"},
		"half a number":               {"BenchmarkA-2 \t 100\t 14", "x:1: BenchmarkA-2 was cut short: the last line is incomplete; x:1: missing units"},
		"half a unit":                 {"BenchmarkA" + result + "BenchmarkA\t 100\t 5 ns", "A@1×1; x:2: BenchmarkA was cut short: the last line is incomplete; x:2: the unit ns is incomplete"},
	} {
		if got := outline(mustRead(t, test[0])); got != test[1] {
			t.Errorf("%s:\n got %s\nwant %s", name, got, test[1])
		}
	}
}

// named returns a result for each name. One with a question mark is only announced, as by -v.
func named(names string) string {
	var text string
	for name := range strings.FieldsSeq(names) {
		if pkg, ok := strings.CutPrefix(name, "pkg:"); ok {
			text += "pkg: " + pkg + "\n"
		} else if announced, ok := strings.CutSuffix(name, "?"); ok {
			text += "Benchmark" + announced + "\n"
		} else {
			text += "Benchmark" + name + result
		}
	}
	return text
}

func TestNamesThatEndInANumber(t *testing.T) {
	for names, want := range map[string]string{
		"A-8 B/size-64-8":                         "A@8 B/size-64@8",
		"A B/size-64":                             "A@1 B/size-64@1",
		"B/size-64 B/size-128":                    "B/size-64@1 B/size-128@1",
		"B/size-2 B/size-16 B/size-1024":          "B/size-2@1 B/size-16@1 B/size-1024@1",
		"B/n-1 B/n-2 B/n-4":                       "B/n-1@1 B/n-2@1 B/n-4@1",
		"B/sha-256 B/sha-512 B/md5":               "B/sha-256@1 B/sha-512@1 B/md5@1",
		"B/size-64? B/size-64":                    "B/size-64@1",
		"B/size? B/size-64":                       "B/size@64",
		"A A-2 A-4":                               "A@1 A@2 A@4",
		"B/x B/x-2 B/x-4":                         "B/x@1 B/x@2 B/x@4",
		"B/x-2 B/x-4":                             "B/x@2 B/x@4",
		"B/n=5-16 B/n=5-64":                       "B/n=5@16 B/n=5@64",
		"B/s-64 B/s-64-2 B/s-128 B/s-128-2":       "B/s-64@1 B/s-64@2 B/s-128@1 B/s-128@2",
		"A A-4 B/s-4 B/s-4-4":                     "A@1 A@4 B/s-4@1 B/s-4@4",
		"A/date=2026-01-05 A/x=-5 A/big-10000000": "A/date=2026-01-05@1 A/x=-5@1 A/big-10000000@1",
	} {
		if got := strings.NewReplacer("×1", "", ";", "").Replace(outline(mustRead(t, named(names)))); got != want {
			t.Errorf("%s: got %s, want %s", names, got, want)
		}
	}
}

func TestPair(t *testing.T) {
	for _, test := range [][3]string{
		{"A-4 B-4", "C-4 A-4", "A-4=A-4 B-4= =C-4"},
		{"A-4", "A-2", "A-4=A-2"},
		{"A A-2 A-4", "A-4 A-2", "A= A-2=A-2 A-4=A-4"},
		{"A-8", "A-2 A-4", "A-8= =A-2 =A-4"},
		{"H/sha-256", "H/sha-256-4", "H/sha-256=H/sha-256-4"},
		{"H/s-64 H/s-128", "H/s-64", "H/s-64=H/s-64 H/s-128="},
		{"pkg:p A pkg:q A", "pkg:q A", "pA= qA=qA"},
		{"pkg:p A", "pkg:q A", "pA= =qA"},
		{"A", "pkg:q A", "A=qA"},
		{"A", "pkg:p A pkg:q A", "A= =pA =qA"},
	} {
		name := func(e *Entry) string {
			if e == nil {
				return ""
			}
			return e.Pkg + strings.TrimPrefix(e.FullName, "Benchmark")
		}
		var got []string
		for _, m := range Pair(mustRead(t, named(test[0])), mustRead(t, named(test[1]))) {
			got = append(got, name(m.Old)+"="+name(m.New))
		}
		if strings.Join(got, " ") != test[2] {
			t.Errorf("%s against %s: got %s, want %s", test[0], test[1], got, test[2])
		}
	}
}

func TestConfigAndUnits(t *testing.T) {
	set := mustRead(t, "commit: abc\ngoos: wasip1\ngo: go1.26.0\ninstrument: simulated cache\nUnit stall-sec/op better=lower assume=exact\nUnit B/op better=higher\n"+named("A")+
		"goos: linux\ncpu: One\n"+named("A")+"goos: linux\ncpu: Two\n"+named("A"))
	if len(set.Entries) != 2 {
		t.Fatalf("got %s", outline(set))
	}
	simulated, timed := set.Entries[0], set.Entries[1]
	if simulated.Instrument != Simulated || simulated.Config.Toolchain() != "go1.26.0" || simulated.Mixed != nil {
		t.Errorf("got %+v", simulated)
	}
	if timed.Instrument != Clock || timed.Config.Toolchain() != "" || timed.Config.Get("commit") != "abc" || timed.Pos.String() != "x:10" {
		t.Errorf("got %+v", timed)
	}
	if got, want := strings.Join(set.Problems(), ""), `x:12: the samples of BenchmarkA mix cpu "One" and "Two"`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	for unit, want := range map[string]Unit{"stall-ns/op": {Lower, true}, "B/op": {Higher, false}, "MB/s": {Higher, false}, "ns/op": {Lower, false}, "rows/s": {}} {
		if got := set.Unit(unit); got != want {
			t.Errorf("%s: got %+v, want %+v", unit, got, want)
		}
	}
}

func TestSizeLimit(t *testing.T) {
	f, err := os.Create(filepath.Join(t.TempDir(), "large"))
	if err != nil {
		t.Fatal(err)
	}
	defer f.Close() //nolint:errcheck // nothing was written
	if err := f.Truncate(MaxBytes + 1); err != nil {
		t.Fatal(err)
	}
	if _, err := Read(f, "large"); err == nil || !strings.Contains(err.Error(), "large is larger than 256 MiB") {
		t.Errorf("got %v", err)
	}
}

func TestBadLines(t *testing.T) {
	const good = "BenchmarkA-2" + result
	for text, want := range map[string]int{
		"BenchmarkA-2 \t 100\t 14\n" + good:        1,
		"BenchmarkA-2 \t\n" + good:                 1,
		"BenchmarkA 100 1,5 ns/op\nPASS\n":         1,
		"BenchmarkB-2 \t 100\t 14\nPASS\n" + good:  1,
		`{"Time":"1","Action":"output","Pa` + "\n": 1,
		`{"Time":5,"Action":"login"}` + "\n":       0,
		"BenchmarkA\t100\n" + good:                 0,
		"BenchmarkB 100 items\n" + good:            0,
		"BenchmarkA-2 is next\n" + good:            0,
		"BenchmarkA-2 \t 0\t NaN ns/op\n" + good:   0,
	} {
		if got := mustRead(t, text).BadLines; len(got) != want {
			t.Errorf("%q has the bad lines %v, want %d", text, got, want)
		}
	}
}

func TestALastLineWithoutItsEnd(t *testing.T) {
	const declared = "Unit ns/entity better=lower\n"
	for text, isCut := range map[string]bool{
		"BenchmarkA 1 5 ns/op":                                     false,
		"BenchmarkA 1 5 ns/op 2 widgets":                           false,
		declared + "BenchmarkA 1 5 ns/op 2 ns/entity":              false,
		"BenchmarkA 1 5 B\nBenchmarkA 1 5 B":                       false,
		"BenchmarkA 1 5 ns/op\nPASS":                               false,
		"BenchmarkA 1 5 n":                                         true,
		declared + "BenchmarkA 1 5 ns/op 2 ns/enti":                true,
		"BenchmarkA 1 5 ns/op 2 rows/s\nBenchmarkB 1 5 ns/op 2 ro": true,
	} {
		samples := strings.Count(text, "Benchmark")
		if isCut {
			samples--
		}
		for _, saved := range []string{text, EndLastLine(text)} {
			set := mustRead(t, saved)
			got := set.Benchmark("BenchmarkA").Samples + set.Benchmark("BenchmarkB").Samples
			if got != samples || len(set.Warnings) > 0 != isCut {
				t.Errorf("%q: got %s, want %d samples", saved, outline(set), samples)
			}
		}
	}
}

func TestImpossibleTimes(t *testing.T) {
	for value, possible := range map[string]bool{
		"-5 ns/op": false, "1e+308 ns/op": false, "1e-300 ns/entity": false, "-1 p99-ns/tick": false, "4e+07 sec/op": false,
		"0 ns/op": true, "1e-13 ns/entity": true, "3e+12 ns/op": true, "-5 skew-ns/op": true, "1e+308 B/op": true,
	} {
		set := mustRead(t, "BenchmarkA 1 7 rows "+value+"\n")
		want, metrics := "A@1×1", 2
		if !possible {
			want, metrics = want+"; x:1: "+value+" is not a possible time", 1
		}
		kept := set.Entries[0].Metrics
		if got := outline(set); got != want || len(kept) != metrics || len(set.BadValues) != 2-metrics {
			t.Errorf("%s: got %s with %v", value, got, kept)
		}
	}
}

func TestWhatIsNotText(t *testing.T) {
	const good = "BenchmarkA" + result
	for text, want := range map[string]string{
		"B\x00e\x00\n\x00n\x00":           "x:1: this is not UTF-8 text; save the file as UTF-8",
		good + "\xff\xfeB\x00e\x00":       "x:2: this is not UTF-8 text; save the file as UTF-8",
		good + "BenchmarkGr\xf6" + result: "x:2: this is not UTF-8 text; save the file as UTF-8",
		"loading gr\xf6\xdfe\n" + good:    "",
		"\ufeff" + good + "\ufeff" + good: "",
	} {
		set := mustRead(t, text)
		if got := strings.Join(set.Warnings, "; "); got != want || len(set.BadLines) != len(set.Warnings) {
			t.Errorf("%q: got %q and the bad lines %v", text, got, set.BadLines)
		}
	}
}
