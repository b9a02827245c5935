package results

import (
	"bytes"
	"fmt"
	"io"
	"io/fs"
	"strings"
	"sync"

	"example.com/dodbench/internal/plumbing/plaintext"
)

// MaxBytes is the size of the largest text that is read.
const MaxBytes = 256 << 20

// Read reads one text. The name is for messages. A text without results is no error.
func Read(r io.Reader, name string) (Set, error) {
	var reader Reader
	err := reader.Add(r, name)
	return reader.Set(), err
}

// A Reader collects several texts in one Set. The zero value is ready to use.
type Reader struct {
	set     Set
	entries map[Key]map[string]*Entry // by instrument and package, then by full name
	values  []value                   // the current line's, reused

	// The rest is about the current text.
	defaults       []Setting
	streams        map[string]*stream
	order          []*stream
	prefixes       prefixes
	compilerErrors map[string]string // the first of each package
	unbuilt        map[string]bool
	anyFailure     bool
	lastLineIsOpen bool // the line being read is the last, and has no line end
}

// Add reads a text. The defaults hold wherever it does not set their keys.
func (r *Reader) Add(from io.Reader, name string, defaults ...Setting) error {
	data, err := readAll(from, name)
	if err != nil {
		return err
	}
	*r = Reader{
		set: r.set, entries: r.entries, defaults: defaults,
		streams: map[string]*stream{}, compilerErrors: map[string]string{}, unbuilt: map[string]bool{},
	}
	text, pos := strings.ToValidUTF8(plaintext.Decode(data), "\uFFFD"), Pos{File: name}
	// Where there are line feeds, editors do not count a progress bar's carriage returns as lines.
	lineEnd := "\n"
	if !strings.Contains(text, "\n") {
		lineEnd = "\r"
	}
	for text != "" {
		var line string
		var closed bool
		line, text, closed = strings.Cut(text, lineEnd)
		pos.Line++
		r.lastLineIsOpen = !closed
		r.logLine(line, pos, true)
	}
	for _, s := range r.order {
		s.finish(pos)
	}
	return nil
}

// Set returns what was read. The Reader must not be used afterwards.
func (r *Reader) Set() Set {
	entries := r.set.Entries
	r.set.byName = sync.OnceValue(func() map[string][]*Entry { return indexByName(entries) })
	return r.set
}

func readAll(from io.Reader, name string) ([]byte, error) {
	tooLarge := fmt.Errorf("%s is larger than %d MiB, the most that can be read; keep only the benchmarks that you need", name, MaxBytes>>20)
	var data bytes.Buffer
	if file, ok := from.(fs.File); ok {
		if info, err := file.Stat(); err == nil && info.Mode().IsRegular() {
			if info.Size() > MaxBytes {
				return nil, tooLarge
			}
			data.Grow(int(info.Size()) + bytes.MinRead)
		}
	}
	if _, err := data.ReadFrom(io.LimitReader(from, MaxBytes+1)); err != nil {
		return nil, fmt.Errorf("reading %s: %w", name, err)
	}
	if data.Len() > MaxBytes {
		return nil, tooLarge
	}
	return data.Bytes(), nil
}

// logLine hands a line of the log to the stream that its prefix names.
func (r *Reader) logLine(line string, pos Pos, mayBeWrapped bool) {
	var source string
	for part := range strings.SplitSeq(strings.TrimRight(withoutEscapes(line), "\r"), "\r") {
		label, text := r.prefixes.cut(part)
		if label != "" {
			source = label
		}
		if inner, ok := unwrapDockerLog(text); ok && mayBeWrapped {
			r.logLine(inner, pos, false)
		} else if !r.event(source, text, pos) {
			r.streamOfLine(source).line(text, pos)
		}
	}
}

// streamOfLine is stream, except that a new label such as "[db]" in the middle of
// a run without labels is the benchmarks' own output.
func (r *Reader) streamOfLine(source string) *stream {
	if unnamed := r.streams[""]; source != "" && r.streams[source] == nil && unnamed != nil && unnamed.running() {
		return unnamed
	}
	return r.stream(source)
}

func (r *Reader) stream(source string) *stream {
	s := r.streams[source]
	if s == nil {
		s = &stream{reader: r}
		if unnamed := r.streams[""]; unnamed != nil {
			s.config = unnamed.config
		} else {
			for _, setting := range r.defaults {
				s.config = s.config.with(setting)
			}
		}
		r.streams[source], r.order = s, append(r.order, s)
	}
	return s
}

// merge adds the entries of a finished section, and takes over their index.
func (r *Reader) merge(entries []*Entry, byName map[string]*Entry) {
	if len(entries) == 0 {
		return
	}
	place := Key{Instrument: entries[0].Instrument, Pkg: entries[0].Pkg}
	known := r.entries[place]
	if known == nil {
		if r.entries == nil {
			r.entries = map[Key]map[string]*Entry{}
		}
		r.entries[place], r.set.Entries = byName, append(r.set.Entries, entries...)
		return
	}
	for _, e := range entries {
		if earlier := known[e.FullName]; earlier != nil {
			earlier.absorb(e)
		} else {
			known[e.FullName], r.set.Entries = e, append(r.set.Entries, e)
		}
	}
}

func (r *Reader) warn(pos Pos, text string) {
	r.set.Warnings = append(r.set.Warnings, pos.String()+": "+text)
}
