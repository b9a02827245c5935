package results

import (
	"cmp"
	"regexp"
	"strings"

	"golang.org/x/perf/benchfmt"
)

// go test prints a name and a tab, runs the benchmark, and then prints the figures.
// Whatever the benchmark prints lands between the two, or before the name.

const benchmarkName = `Benchmark[^\s\p{Ll}:]\S*` // as go test has it, which rules out "Benchmarking"

var (
	nameAtStart = regexp.MustCompile(`^` + benchmarkName)
	// A name in mid-line counts only as go test lays it out, and not as the end of a path.
	nameInMidLine = regexp.MustCompile(`[^/](` + benchmarkName + `)(?: *\t|\s+\d+\s+\S+ ns/op)`)
	// afterName is go test's tab, or the spaces that a log or a web page makes of it.
	afterName = regexp.MustCompile(`^( ?\t|  )`)
	// figures start with a count, and then have go test's tab or a time. Other numbers are output.
	figures = regexp.MustCompile(`\d+(?:\t +\S+ \S|\t\S+ \S+/|\s+\S+ ns/op)`)
	chatter = regexp.MustCompile(`^ *\t\d+ \S+ [^\s/]+$`)
)

// isChatter recognizes output such as "2 3 workers" after a name, which benchfmt takes for figures.
func isChatter(line string, result *benchfmt.Result) bool {
	if len(result.Values) > 1 || strings.Contains(result.Values[0].Unit, "/") {
		return false // as for nearly every line, and the pattern is slow
	}
	return chatter.MatchString(line[len("Benchmark")+len(result.Name):])
}

// waiting is a name whose figures have not come yet.
type waiting struct {
	name  string
	pos   Pos
	begun bool   // figures must follow, as they need not after a name that -v announces
	fault string // why the rest of its line, which began like figures, was none
}

// printed reports whether the waiting benchmark printed a name, as with b.Name, and go test did not.
func (w waiting) printed(name string, laidOut bool) bool {
	stem, procs := cutProcs(w.name)
	lacksProcs := procs > 1 && name == stem
	return w.begun && (lacksProcs || !laidOut && w.fault == "")
}

// takeResult takes a name and figures out of a line, and returns the rest, which is output.
func (s *stream) takeResult(line string, pos Pos) (output string) {
	if !strings.HasPrefix(line, "Benchmark") && strings.Contains(line, "Benchmark") && !aside.MatchString(line) {
		if at := nameInMidLine.FindStringSubmatchIndex(line); at != nil {
			line = line[at[2]:]
		}
	}
	if strings.HasPrefix(line, "Benchmark") {
		result, fault := s.text.parse(line, pos, s.entries)
		if fault == "" && !isChatter(line, result) {
			s.stopWaiting()
			s.record(result, pos)
			return ""
		}
		name := nameAtStart.FindString(line)
		line = line[len(name):]
		s.startWaiting(name, line, fault, pos)
	}
	if s.waiting.name == "" {
		return line
	}
	if at := figures.FindStringIndex(line); at != nil && (s.waiting.begun || at[0] == 0) {
		if result, fault := s.text.parse(s.waiting.name+" "+line[at[0]:], pos, s.entries); fault == "" {
			s.waiting = waiting{}
			s.record(result, pos)
			return ""
		}
	}
	return line
}

// startWaiting is called for a line that starts with a name and is no result.
func (s *stream) startWaiting(name, rest, fault string, pos Pos) {
	laidOut, announced := afterName.MatchString(rest), strings.TrimSpace(rest) == ""
	if !startsWithDigit(strings.TrimSpace(rest)) {
		fault = ""
	}
	_, procs := cutProcs(name)
	damagedResult := fault != "" && (procs > 1 || strings.Contains(rest, "ns/op"))
	switch {
	case name == "" || s.waiting.printed(name, laidOut):
	case fault == neverRan:
		s.stopWaiting()
		s.text.warn(pos, fault)
	case laidOut || damagedResult || announced || fault != "" && pos == s.text.openLine:
		s.stopWaiting()
		s.waiting = waiting{name, pos, laidOut || !announced, fault}
		s.forgetLog()
	case fault != "":
		s.text.warn(pos, fault)
	}
}

// stopWaiting is called when figures can no longer follow the waiting name.
func (s *stream) stopWaiting() {
	switch w := s.waiting; {
	case w.begun:
		s.text.warn(w.pos, cmp.Or(w.fault, head(w.name)+" has no result"))
		s.badLines = append(s.badLines, BadLine{w.pos, Key{FullName: w.name}, cmp.Or(w.fault, noResult)})
	case w.name != "":
		if s.announced == nil {
			s.announced = map[string]bool{}
		}
		s.announced[w.name] = true
	}
	s.waiting = waiting{}
}
