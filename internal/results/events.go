package results

import (
	"encoding/json"
	"regexp"
	"strings"
)

// An event is a line of go test -json.
type event struct {
	Action, Package, Output string
	Test                    string // go test gets it wrong for benchmarks, so only its absence counts
	ImportPath              string // of a build event
}

var (
	eventStart = regexp.MustCompile(`\{\s*"(Time|Action|ImportPath|Package|Output|Elapsed)":`)
	// eventOfNote tells a damaged event that mattered from a program's own JSON.
	eventOfNote = regexp.MustCompile(`^\{("Time":"[^"]*",)?"Action":"(output|bench|fail)"`)
)

// event reads a line if it is an event, after any prefix.
func (t *text) event(line string, pos Pos) bool {
	if !strings.Contains(line, `"Action"`) && !strings.Contains(line, `{"Time":`) {
		return false
	}
	start := eventStart.FindStringIndex(line)
	if start == nil {
		return false
	}
	line = line[start[0]:]
	var e event
	err := json.Unmarshal([]byte(line), &e)
	switch {
	case err == nil:
		t.stream("events of "+e.Package+e.ImportPath).event(e, pos)
	case pos == t.openLine:
		t.set.Failures = append(t.set.Failures, Failure{Kind: CutShort, Pos: pos, Message: incomplete})
	case eventOfNote.MatchString(line):
		t.badLine(BadLine{Pos: pos, Fault: "not an event of go test -json: " + err.Error()})
	}
	return true
}

// carried is what a stream keeps between its events.
type carried struct {
	partial     strings.Builder // go test sends a name before it has the result
	partialPos  Pos
	pkgOfEvents string // which no output can change
	awaitsEnd   bool
}

func (s *stream) event(e event, pos Pos) {
	if s.pkgOfEvents == "" {
		s.pkgOfEvents, s.config = e.Package, s.config.with(Setting{"pkg", e.Package, pos})
	}
	for chunk := range strings.Lines(e.Output) {
		if s.partial.Len() == 0 {
			s.partialPos = pos
		}
		s.partial.WriteString(chunk)
		if strings.HasSuffix(chunk, "\n") {
			s.flush()
		}
	}
	if e.Test != "" {
		return
	}
	switch e.Action {
	case "start":
		s.awaitsEnd = true
	case "pass", "skip":
		s.awaitsEnd = false
	case "fail":
		s.awaitsEnd = false
		s.flush()
		s.line("FAIL", pos)
	}
}

func (s *stream) flush() {
	for part := range parts(s.partial.String()) {
		s.line(part, s.partialPos)
	}
	s.partial.Reset()
}

// unwrapped returns the line that an entry of Docker's log file holds, and any other line as it is.
func unwrapped(line string) string {
	var entry struct{ Log string }
	if strings.HasPrefix(line, `{"log":`) && json.Unmarshal([]byte(line), &entry) == nil {
		return entry.Log
	}
	return line
}
