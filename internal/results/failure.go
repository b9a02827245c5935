package results

import (
	"cmp"
	"regexp"
	"strings"
)

// A FailureKind says how a run went wrong.
type FailureKind int

// The kinds of failure.
const (
	Failed FailureKind = iota
	Panicked
	BuildFailed
	CutShort
)

func (k FailureKind) String() string {
	return [...]string{"failed", "panicked", "did not build", "was cut short"}[k]
}

// A Failure is evidence that results are missing or wrong. Its FullName may be a
// test's, or empty if the package as a whole failed.
type Failure struct {
	Kind FailureKind
	Key
	Pos     Pos
	Message string // may be empty
}

func (f Failure) String() string {
	text := f.Pos.String() + ": " + cmp.Or(f.FullName, f.Pkg, "the run") + " " + f.Kind.String()
	if f.Message != "" {
		text += ": " + f.Message
	}
	return text
}

// The messages of failures that go test does not report itself.
const (
	incomplete = "the last line is incomplete"
	noResult   = "it has no result"
)

// Two of these may start in mid-line, after output without a line end or a prefix that has changed.
var (
	failLine     = regexp.MustCompile(`--- FAIL: ((?:Benchmark|Test|Example|Fuzz)\S*)`)
	skipLine     = regexp.MustCompile(`^--- SKIP: (Benchmark\S*)`)
	packageLine  = regexp.MustCompile(`(?:^|\s)(ok|FAIL)\s+(\S+)\s+(\d+\.\d+s|\(cached\)|\[(?:build|setup) failed\])`)
	exitLine     = regexp.MustCompile(`^exit status \d+$`)
	killedLine   = regexp.MustCompile(`^(signal: \w|\*\*\* Test killed|SIG[A-Z]+: |Killed$|Terminated$|\^C)`)
	testLogLine  = regexp.MustCompile(`^\S+\.go:\d+: `)
	compilerLine = regexp.MustCompile(`^\S+\.\w+:\d+:\d+: `)
)

// A failureFinder is the evidence against a section.
type failureFinder struct {
	failures []Failure
	// crash is a line that ends a program. A benchmark may print the same words,
	// so it counts only if neither a result nor PASS follows.
	crash   *Failure
	sawPass bool // since the last result
	// A failure's message is the log line before it under -v, and otherwise the one after it.
	lastLog    string
	explaining bool
	building   string // the package whose compiler errors follow
}

func (f *failureFinder) forgetLog() { f.lastLog, f.explaining = "", false }

// findFailure reads a line of output, and reports whether it told how the run went.
func (s *stream) findFailure(line string, pos Pos) bool {
	if match := failLine.FindStringSubmatch(line); match != nil {
		s.benchmarkFailed(match[1], pos)
		return true
	}
	line = head(line)
	if match := packageLine.FindStringSubmatch(line); match != nil && !aside.MatchString(line) {
		s.packageEnded(match[2], match[1] == "ok", strings.HasSuffix(match[3], "failed]"), pos)
		return true
	}
	switch {
	case strings.HasPrefix(line, "--- SKIP"):
		if match := skipLine.FindStringSubmatch(line); match != nil {
			s.skips = append(s.skips, Skip{pos, Key{FullName: match[1]}, s.lastLog})
		}
		s.waiting = waiting{}
		s.forgetLog()
	case line == "PASS":
		s.passed()
	case line == "FAIL":
		if !s.text.anyFailure { // or it only sums them up
			s.suspect(Failed, pos, "")
		}
	case strings.HasPrefix(line, "panic: test timed out"):
		s.suspect(CutShort, pos, line)
	case strings.HasPrefix(line, "panic: "), strings.HasPrefix(line, "fatal error: "):
		s.suspect(Panicked, pos, line)
	case len(s.failures) == 0 && killedLine.MatchString(line):
		s.suspect(CutShort, pos, line)
	case len(s.failures) == 0 && exitLine.MatchString(line):
		if !s.betweenPackages { // or it is another command's
			s.suspect(Failed, pos, line)
		}
	default:
		return s.keepExplanation(line)
	}
	return true
}

// suspect notes a crash. The first sign of one says most.
func (s *stream) suspect(kind FailureKind, pos Pos, message string) {
	if s.crash == nil {
		s.crash = &Failure{kind, Key{FullName: s.waiting.name}, pos, message}
	}
}

func (s *stream) fail(f Failure) { s.failures, s.text.anyFailure = append(s.failures, f), true }

func (s *stream) benchmarkFailed(name string, pos Pos) {
	message := s.lastLog
	s.waiting = waiting{}
	s.forgetLog()
	if n := len(s.failures); n == 0 || !isSameFailure(s.failures[n-1].FullName, name) {
		s.fail(Failure{Failed, Key{FullName: name}, pos, message})
		s.explaining = true
	}
}

// isSameFailure knows that a benchmark fails again in each repeat, with and without
// GOMAXPROCS, and that its parents fail after it.
func isSameFailure(earlier, name string) bool {
	stem, _ := cutProcs(name)
	earlierStem, _ := cutProcs(earlier)
	return earlier == name || earlier == stem || earlierStem == name || strings.HasPrefix(earlier, name+"/")
}

func (s *stream) passed() {
	if !s.waiting.begun { // or the benchmark has printed PASS itself
		s.stopWaiting()
	}
	s.crash, s.sawPass = nil, true
}

func (s *stream) packageEnded(pkg string, ok, unbuilt bool, pos Pos) {
	t := s.text
	if unbuilt {
		message := cmp.Or(t.compilerErrors[pkg], t.compilerErrors[pkg+"_test"])
		t.set.Failures, t.anyFailure = append(t.set.Failures, Failure{BuildFailed, Key{Pkg: pkg}, pos, message}), true
		return
	}
	if !s.pkgIsNamed {
		s.config = s.config.with(Setting{"pkg", pkg, pos})
	}
	if ok {
		s.passed()
	} else if len(s.failures) == 0 {
		s.suspect(Failed, pos, s.lastLog)
	}
	s.closeSection()
	s.pkgIsNamed, s.running, s.awaitsEnd, s.betweenPackages = false, false, false, true
}

// keepExplanation keeps a line that may say why something failed.
func (s *stream) keepExplanation(line string) bool {
	switch {
	case strings.HasPrefix(line, "# "):
		s.building, _, _ = strings.Cut(line[2:], " ")
		return false
	case s.building != "" && compilerLine.MatchString(line):
		s.text.compilerErrors[s.building], s.building = line, ""
	case !testLogLine.MatchString(line):
		return false
	case s.explaining:
		s.failures[len(s.failures)-1].Message, s.explaining = line, false
	default:
		s.lastLog = line
	}
	return true
}
