package results

import (
	"regexp"
	"strings"
)

// unprinted matches what a terminal does not show.
var unprinted = regexp.MustCompile(strings.Join([]string{
	`\x1b\[8m[^\x1b]*`,                // concealed text
	`(?:\x1b|\^\[|#033)\[[ -?]*[@-~]`, // colors and cursor moves, also as logs spell them out
	`\x1b[\]_P^X][^\a\x1b]*`,          // titles, links and notes for other programs
	`\x1b[ -/]*[0-~]`,                 // any other escape
	`[\x01-\x08\x0b\x0c\x0e-\x1f\x7f\x{feff}\x{200b}]`,
}, "|"))

// visible returns a line without escapes and characters of no width. Tabs and line ends stay.
func visible(line string) string {
	if !strings.Contains(line, "\t") {
		line = strings.ReplaceAll(line, "#011", "\t") // as syslog spells it
	}
	unusual := func(r rune) bool { return r < ' ' && r != '\t' && r != '\r' && r != '\n' || r > '~' || r == '[' }
	if !strings.ContainsFunc(line, unusual) {
		return line // as most are, and the pattern is slow
	}
	return strings.ReplaceAll(unprinted.ReplaceAllString(line, ""), "\u00a0", " ")
}

// head returns enough of a line to recognize it, or to quote it.
func head(line string) string {
	const most = 300
	if len(line) <= most {
		return line
	}
	return strings.ToValidUTF8(line[:most], "") + "…"
}
