// Package textenc reads text the way editors and shells save it.
package textenc

import (
	"bufio"
	"io"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// NewReader returns the text of r as UTF-8 without a byte-order mark. It
// recognizes UTF-16 by its mark or, lacking one, by a first character that is
// ASCII. Bytes that are not valid UTF-8 pass through, and so do line ends.
func NewReader(r io.Reader) io.Reader {
	buffered := bufio.NewReader(r)
	var unmarked transform.Transformer = transform.Nop
	if start, _ := buffered.Peek(2); len(start) == 2 {
		switch {
		case start[0] != 0 && start[1] == 0:
			unmarked = unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM).NewDecoder()
		case start[0] == 0 && start[1] != 0:
			unmarked = unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM).NewDecoder()
		}
	}
	return transform.NewReader(buffered, unicode.BOMOverride(unmarked))
}
