// Package plaintext turns the bytes of a file into text. It guesses nothing: a file
// is UTF-8, unless a byte-order mark says that it is UTF-16.
package plaintext

import (
	"errors"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// ErrNotText is the answer to a binary file, and to an encoding that is not read.
var ErrNotText = errors.New("this is not UTF-8 text; save the file as UTF-8")

// Decode returns data without its byte-order mark. Bytes that are not valid UTF-8
// stay as they are: they may be in a comment, and only the caller knows.
func Decode(data []byte) string {
	text, _, _ := transform.Bytes(unicode.BOMOverride(transform.Nop), data) // it replaces what it cannot decode
	return string(text)
}

// Check returns [ErrNotText] if text has a zero byte, as no text does.
func Check(text string) error {
	if strings.Contains(text, "\x00") {
		return ErrNotText
	}
	return nil
}

// WithLineFeeds returns text with a line feed for every kind of line end.
func WithLineFeeds(text string) string {
	return strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n")
}
