package timer

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"example.com/dodbench/internal/results"
	"example.com/dodbench/internal/testbin"
)

// A Sample is the result that one process printed for a benchmark. It has one value of each unit.
type Sample struct {
	*results.Entry
	Ops  int
	Unit func(string) results.Unit
}

var opsBeforeValue = regexp.MustCompile(`(?m)(?:^|\t) *([1-9]\d{0,18})\t *\S+ \S`)

// Read finds the sample in the output of a process that has ended with some error, or nil.
// Its own error is one line that gives the cause.
func Read(bench, output string, err error) (Sample, error) {
	set, readErr := results.Read(strings.NewReader(output), bench)
	at := slices.IndexFunc(set.Entries, func(e *results.Entry) bool { return e.FullName == bench || e.Name == bench })
	if err = cmp.Or(err, readErr); err != nil || at < 0 || len(set.Failures) > 0 {
		return Sample{}, testbin.Cause(err, output)
	}
	s := Sample{Entry: set.Entries[at], Ops: 1, Unit: set.Unit}
	if counts := opsBeforeValue.FindAllStringSubmatch(output, -1); counts != nil {
		s.Ops, _ = strconv.Atoi(counts[len(counts)-1][1])
	}
	return s, nil
}

// Configuration returns the lines that say where the sample was taken. Any other that
// a benchmark prints as "key: value" would make benchstat split the samples into groups.
func (s Sample) Configuration() (lines string) {
	for _, key := range []string{"goos", "goarch", "pkg", "cpu", "simd"} {
		if value := s.Config.Get(key); value != "" {
			lines += key + ": " + value + "\n"
		}
	}
	return lines
}

// Header returns the configuration, and what the benchmark declared of its units.
func (s Sample) Header() string {
	header := s.Configuration()
	for _, m := range s.Metrics {
		if meaning := s.Unit(m.Unit); meaning != results.UnitOf(m.Unit) {
			header += meaning.Declaration(m.Unit)
		}
	}
	return header
}

// String returns a line of Go benchmark text, without the newline.
func (s Sample) String() string {
	line := s.FullName + "\t" + strconv.Itoa(s.Ops)
	for _, m := range s.Metrics {
		if len(m.Values) > 0 {
			line += "\t" + strconv.FormatFloat(m.Values[0], 'f', -1, 64) + " " + m.Unit
		}
	}
	return line
}
