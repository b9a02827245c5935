// Package results reads Go benchmark text.
package results

import (
	"fmt"
	"io"
	"math"
	"regexp"
	"strings"

	"golang.org/x/perf/benchfmt"

	"example.com/dodbench/internal/textenc"
)

// A Set is the samples in one text. The zero value is an empty set.
type Set struct {
	benchmarks map[string]*Benchmark
	config     map[string]string
	// Warnings name the lines and values that were left out, by file and line.
	Warnings []string
}

// A Benchmark is the samples of one name, in the order they were read.
type Benchmark struct {
	Samples int
	Units   []string             // as written, such as "ns/op", in order of appearance
	Values  map[string][]float64 // by unit; always finite
}

var procsSuffix = regexp.MustCompile(`-\d+$`)

// Read reads UTF-8 or UTF-16 text with any line ends. The name is for messages.
func Read(r io.Reader, name string) (Set, error) {
	set := Set{benchmarks: map[string]*Benchmark{}, config: map[string]string{}}
	reader := benchfmt.NewReader(textenc.NewReader(r), name)
	for reader.Scan() {
		switch record := reader.Result().(type) {
		case *benchfmt.SyntaxError:
			set.Warnings = append(set.Warnings, record.Error())
		case *benchfmt.Result:
			set.add(record)
		}
	}
	return set, reader.Err()
}

func (s *Set) add(r *benchfmt.Result) {
	for _, c := range r.Config {
		s.config[c.Key] = strings.TrimSpace(string(c.Value))
	}
	name := "Benchmark" + procsSuffix.ReplaceAllString(r.Name.String(), "")
	b := s.benchmarks[name]
	if b == nil {
		b = &Benchmark{Values: map[string][]float64{}}
		s.benchmarks[name] = b
	}
	b.Samples++
	for _, v := range r.Values {
		// benchfmt rescales some units, but not when the value is 0.
		unit, value := v.Unit, v.Value
		if v.OrigUnit != "" {
			unit, value = v.OrigUnit, v.OrigValue
		}
		if math.IsNaN(value) || math.IsInf(value, 0) {
			file, line := r.Pos()
			s.Warnings = append(s.Warnings, fmt.Sprintf("%s:%d: %v %s is not a measurement", file, line, value, unit))
			continue
		}
		if b.Values[unit] == nil {
			b.Units = append(b.Units, unit)
		}
		b.Values[unit] = append(b.Values[unit], value)
	}
}

// Benchmark returns the samples of a full name without its -GOMAXPROCS suffix.
// A name that was not read has no samples.
func (s Set) Benchmark(name string) Benchmark {
	if b := s.benchmarks[name]; b != nil {
		return *b
	}
	return Benchmark{}
}

// Config returns the last value of a configuration line such as "cpu: ...".
func (s Set) Config(key string) string { return s.config[key] }
