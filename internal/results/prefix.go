package results

import (
	"regexp"
	"slices"
	"strings"
)

// A number in a prefix, such as a date or a count of lines, changes from line to line.
// Digits in a word do not: "bench-1" and "bench-2" are two programs.
const numberInPrefix = `\d+(?:[-/:.,+T]\d+)*`

// The names in a date change too, at midnight.
const dateName = `(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun|Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)`

var (
	// firstLine is the first that a test binary prints about itself.
	firstLine   = regexp.MustCompile("^(.{1,300}?)\\s*goos: [a-z0-9]+[\\s`]*$")
	prefixToken = regexp.MustCompile(`[\pL#][\w-]*|\s+|` + numberInPrefix + `|.`)
	isDateName  = regexp.MustCompile(`^` + dateName + `$`).MatchString
	// An aside is a comment or a test's log. It only talks about results.
	aside = regexp.MustCompile(`^(#\D|//|\S+\.go:\d+: )`)
)

// prefixes are the shapes of what a log has put before its lines, the longest first.
// Each belongs to one program, or to several that ran in turn.
type prefixes []*regexp.Regexp

// learn takes note of what stands before "goos:", if the line has that.
func (p *prefixes) learn(line string) {
	const most = 256 // every line is tried against each
	match := firstLine.FindStringSubmatch(line)
	if match == nil || aside.MatchString(line) || len(*p) == most {
		return
	}
	shape := "^" + prefixToken.ReplaceAllStringFunc(match[1], func(token string) string {
		switch {
		case startsWithDigit(token):
			return `\s*` + numberInPrefix // it may be padded
		case isDateName(token):
			return dateName
		case strings.TrimSpace(token) == "":
			return `\s*`
		}
		return regexp.QuoteMeta(token)
	})
	if !slices.ContainsFunc(*p, func(known *regexp.Regexp) bool { return known.String() == shape }) {
		*p = append(*p, regexp.MustCompile(shape))
		slices.SortStableFunc(*p, func(a, b *regexp.Regexp) int { return len(b.String()) - len(a.String()) })
	}
}

// cut returns the shape of a line's prefix, or "" if it has none, and the rest of the line.
func (p prefixes) cut(line string) (shape, rest string) {
	for _, prefix := range p {
		if found := prefix.FindString(line); found != "" {
			return prefix.String(), line[len(found):]
		}
	}
	return "", line
}

func startsWithDigit(text string) bool { return text != "" && text[0] >= '0' && text[0] <= '9' }
