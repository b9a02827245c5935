package results

import (
	"iter"
	"strings"
	"unicode/utf8"

	"golang.org/x/perf/benchfmt"

	"example.com/dodbench/internal/plumbing/plaintext"
)

// A text is one input while it is being read. It hands each line to its stream.
type text struct {
	*Reader
	defaults []Setting
	openLine Pos // the last line, if it has no line end and so may be incomplete

	parser      *benchfmt.Reader
	parserInput strings.Reader

	streams        map[string]*stream // by the shape of their prefix, or the package of their events
	order          []*stream
	compilerErrors map[string]string // the first of each package
	anyFailure     bool
}

func (t *text) read(content, name string) {
	// Where there are line feeds, editors do not count a progress bar's carriage returns as lines.
	if !strings.Contains(content, "\n") {
		content = plaintext.WithLineFeeds(content)
	}
	prefixes := prefixesOf(content)
	// A line without a known prefix goes on where the one before it left off.
	current, pos, allText := t.stream(""), Pos{File: name}, true
	for line := range strings.Lines(content) {
		if pos.Line++; !strings.HasSuffix(line, "\n") {
			t.openLine = pos
		}
		if allText && !isText(line) {
			allText = false
			t.badLine(BadLine{Pos: pos, Fault: plaintext.ErrNotText.Error()})
		}
		for part := range parts(unwrapped(line)) {
			shape, rest := prefixes.cut(part)
			if shape != "" {
				current = t.stream(shape)
			}
			if !t.event(rest, pos) {
				current.line(rest, pos)
			}
		}
	}
	for _, s := range t.order {
		s.finish(pos)
	}
}

// prefixesOf looks ahead, because lines that matter come before the first "goos:".
func prefixesOf(content string) (p prefixes) {
	for line := range strings.Lines(content) {
		if strings.Contains(line, "goos: ") {
			for part := range parts(unwrapped(line)) {
				p.learn(part)
			}
		}
	}
	return p
}

// isText lets stray bytes pass in a program's output, but not in a result, whose name they would change.
func isText(line string) bool {
	return plaintext.Check(line) == nil && (utf8.ValidString(line) || !figures.MatchString(line))
}

// parts returns what is visible between the carriage returns of a line, without
// indentation and Markdown's closing backticks.
func parts(line string) iter.Seq[string] {
	return func(yield func(string) bool) {
		shown := plaintext.WithLineFeeds(visible(strings.ToValidUTF8(line, "\uFFFD")))
		for part := range strings.SplitSeq(shown, "\n") {
			if part = strings.TrimLeft(strings.TrimRight(part, "`"), " \t"); part != "" && !yield(part) {
				return
			}
		}
	}
}

// stream returns a stream by its name. A new one takes over what the text has set so far outside any.
func (t *text) stream(name string) *stream {
	if s := t.streams[name]; s != nil {
		return s
	}
	s := &stream{text: t}
	if name != "" {
		s.config = t.streams[""].config
	} else {
		for _, setting := range t.defaults {
			s.config = s.config.with(setting)
		}
	}
	t.streams[name], t.order = s, append(t.order, s)
	return s
}

func (t *text) warn(pos Pos, message string) {
	t.set.Warnings = append(t.set.Warnings, pos.String()+": "+message)
}

func (t *text) badLine(line BadLine) {
	t.warn(line.Pos, line.Fault)
	t.set.BadLines = append(t.set.BadLines, line)
}
