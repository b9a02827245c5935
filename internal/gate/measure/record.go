package measure

import (
	"bytes"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"example.com/dodbench/internal/results"
)

// A sample is one line of Go benchmark text.
type sample struct {
	header string // the configuration lines that it needs
	suffix int    // GOMAXPROCS, if it is part of the name
	ops    int
	values []value
}

type value struct {
	unit    string
	meaning results.Unit
	number  float64
}

// A series is the samples of one benchmark by one instrument.
type series struct{ instrument, pkg, bench string }

// A record is what was measured of one side.
type record struct {
	name     string
	order    []series
	samples  map[series][]sample
	failures []results.Failure
	skips    []results.Skip
}

func newRecord(name string) *record { return &record{name: name, samples: map[series][]sample{}} }

func (r *record) add(key series, samples ...sample) {
	if len(samples) > 0 && r.samples[key] == nil {
		r.order = append(r.order, key)
	}
	r.samples[key] = append(r.samples[key], samples...)
}

func (r *record) fail(pkg string, f failure) {
	r.failures = append(r.failures, results.Failure{
		Kind: results.Failed, Key: results.Key{Pkg: pkg, FullName: f.bench}, Pos: results.Pos{File: r.name}, Message: f.err.Error(),
	})
}

func (r *record) skip(pkg string, f failure) {
	_, reason, _ := strings.Cut(f.err.Error(), "\n") // what the benchmark logged
	r.skips = append(r.skips, results.Skip{
		Pos: results.Pos{File: r.name}, Key: results.Key{Pkg: pkg, FullName: f.bench}, Reason: strings.TrimSpace(reason),
	})
}

// drop forgets a series.
func (r *record) drop(key series) {
	delete(r.samples, key)
	r.order = slices.DeleteFunc(r.order, func(other series) bool { return other == key })
}

// merged returns a record of the samples of some others, under the first one's name.
func merged(records ...*record) *record {
	all := newRecord(records[0].name)
	for _, r := range records {
		for _, key := range r.order {
			all.add(key, r.samples[key]...)
		}
		all.failures, all.skips = append(all.failures, r.failures...), append(all.skips, r.skips...)
	}
	return all
}

// results returns the samples as text. The native ones come first, because no
// line can take back an instrument.
func (r *record) results() []byte {
	var text bytes.Buffer
	var lastHeader string
	declared := map[string]bool{}
	for _, key := range slices.SortedStableFunc(slices.Values(r.order), func(a, b series) int { return strings.Compare(a.instrument, b.instrument) }) {
		for _, s := range r.samples[key] {
			if s.header != lastHeader {
				lastHeader = s.header
				text.WriteString(s.header)
			}
			name := key.bench
			if s.suffix > 1 {
				name += "-" + strconv.Itoa(s.suffix)
			}
			line := fmt.Sprintf("%s\t%d", name, s.ops)
			for _, v := range s.values {
				if !declared[v.unit] {
					declared[v.unit] = true
					text.WriteString(v.meaning.Declaration(v.unit))
				}
				line += "\t" + strconv.FormatFloat(v.number, 'f', -1, 64) + " " + v.unit
			}
			// The name alone, as go test -v prints it, tells a reader that its last number is its own.
			if stem := strings.TrimRight(key.bench, "0123456789"); strings.HasSuffix(stem, "-") {
				text.WriteString(key.bench + "\n")
			}
			text.WriteString(line + "\n")
		}
	}
	return text.Bytes()
}

// text returns the failures, the skips and the samples, for a file.
func (r *record) text() []byte {
	var text bytes.Buffer
	for _, f := range r.failures {
		if f.FullName == "" {
			fmt.Fprintf(&text, "FAIL\t%s\t0.000s\n", f.Pkg)
		} else {
			fmt.Fprintf(&text, "pkg: %s\n--- FAIL: %s\n    %s\nFAIL\n", f.Pkg, f.FullName, asRemark(f.Message))
		}
	}
	for _, s := range r.skips {
		fmt.Fprintf(&text, "pkg: %s\n    %s\n--- SKIP: %s\n", s.Pkg, s.Reason, s.FullName)
	}
	return append(text.Bytes(), r.results()...)
}

// asRemark keeps a reader from taking one benchmark's panic for the end of its package.
func asRemark(message string) string {
	if strings.HasPrefix(message, "panic: ") || strings.HasPrefix(message, "fatal error: ") {
		return "it ended with " + message
	}
	return message
}

// set returns what a reader makes of the samples, and the failures with their whole messages.
func (r *record) set() (results.Set, error) {
	set, err := results.Read(bytes.NewReader(r.results()), r.name)
	set.Failures, set.Skips = r.failures, r.skips
	for _, e := range set.Entries {
		e.Pos.Line = 0 // nobody sees that text
	}
	return set, err
}
