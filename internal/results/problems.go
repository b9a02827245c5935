package results

import "fmt"

// Problems returns the first few failures and warnings of a set, for people to read.
func (s Set) Problems() []string {
	const most = 10
	var lines []string
	for _, f := range s.Failures[:min(most, len(s.Failures))] {
		lines = append(lines, f.String())
	}
	if more := len(s.Failures) - most; more > 0 {
		lines = append(lines, fmt.Sprintf("and %d more failures", more))
	}
	lines = append(lines, s.Warnings[:min(most, len(s.Warnings))]...)
	if more := len(s.Warnings) - most; more > 0 {
		lines = append(lines, fmt.Sprintf("and %d more lines or values were left out", more))
	}
	for _, e := range s.Entries {
		if e.Mixed != nil {
			key := e.Config.Differences(e.Mixed)[0]
			return append(lines, fmt.Sprintf("%s: the samples of %s mix %s %q and %q",
				e.Mixed.Pos(key), head(e.FullName), key, head(e.Config.Get(key)), head(e.Mixed.Get(key))))
		}
	}
	return lines
}
