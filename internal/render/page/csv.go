package page

import "strings"

// CSVText keeps a spreadsheet from taking text for a formula, and a terminal from obeying it.
func CSVText(text string) string {
	if start := strings.TrimLeft(text, " "); start != "" && strings.ContainsRune("=+-@\t\r\n", rune(start[0])) {
		text = "'" + text
	}
	return Printable(text)
}
