package results

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"slices"
	"strings"
	"sync"

	"golang.org/x/perf/benchfmt"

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
	set      Set
	entries  map[Key]*Entry
	declared []string // the units of "Unit" lines, as written
}

// Add reads a text. The defaults hold wherever it does not set their keys.
func (r *Reader) Add(from io.Reader, name string, defaults ...Setting) error {
	data, err := readAll(from, name)
	if err != nil {
		return err
	}
	t := text{Reader: r, defaults: defaults, streams: map[string]*stream{}, compilerErrors: map[string]string{}}
	t.parser = benchfmt.NewReader(&t.parserInput, name)
	t.read(plaintext.Decode(data), name)
	if err := CheckEncoding(data); err != nil {
		t.badLine(BadLine{Pos: Pos{File: name}, Fault: err.Error()})
	}
	return nil
}

// CheckEncoding returns an error for UTF-16 to which another shell has appended results in UTF-8.
// That part decodes to letters that mean nothing, so only the bytes show that it is lost.
func CheckEncoding(data []byte) error {
	markedUTF16 := bytes.HasPrefix(data, []byte("\xff\xfe")) || bytes.HasPrefix(data, []byte("\xfe\xff"))
	if markedUTF16 && (bytes.Contains(data, []byte("Benchmark")) || bytes.Contains(data, []byte("FAIL"))) {
		return errors.New("a part of this UTF-16 file is not UTF-16, and cannot be read; save each part as UTF-8")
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
	tooLarge := fmt.Errorf("%s is larger than %d MiB, the most that can be read; "+
		"keep only the benchmarks that you need", name, MaxBytes>>20)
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

// merge adds entries whose keys differ from each other.
func (r *Reader) merge(entries []*Entry) {
	if len(r.set.Entries) == 0 {
		r.set.Entries = entries // most texts have one section, and so need no index
		return
	}
	if r.entries == nil {
		r.entries = make(map[Key]*Entry, len(r.set.Entries)+len(entries))
		for _, e := range r.set.Entries {
			r.entries[e.Key] = e
		}
	}
	for _, e := range entries {
		if earlier := r.entries[e.Key]; earlier != nil {
			earlier.absorb(e)
		} else {
			r.entries[e.Key], r.set.Entries = e, append(r.set.Entries, e)
		}
	}
}

// cutMark starts a line that was cut short, in a file that has grown since. To benchstat it is a comment.
const cutMark = "# cut short: "

// EndLastLine returns results, with line feeds, to which more lines can be added. A last line that
// was cut short would pass for a whole one once it is ended, so it is marked, and readers warn of it.
func EndLastLine(content string) string {
	content = strings.TrimRight(content, "\x00") // as a power cut leaves them
	start := strings.LastIndex(content, "\n") + 1
	if start == len(content) {
		return content
	}
	set, _ := Read(strings.NewReader(content), "") // a text too large to read has no failures
	last := strings.Count(content, "\n") + 1
	if slices.ContainsFunc(set.Failures, func(f Failure) bool { return f.Kind == CutShort && f.Pos.Line == last }) {
		content = content[:start] + cutMark + content[start:]
	}
	return content + "\n"
}
