// Package textenc reads text the way editors and shells save it.
package textenc

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"io"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
	"golang.org/x/text/transform"
)

// NewReader returns the text of r as UTF-8 without a byte-order mark. It
// recognizes UTF-16 and UTF-32 by their marks or by the zero bytes in their
// ASCII. Bytes that are not valid UTF-8 pass through, and so do line ends.
func NewReader(r io.Reader) io.Reader {
	buffered := bufio.NewReader(r)
	start, _ := buffered.Peek(window)
	form, mark := sniff(start, narrow)
	_, _ = buffered.Discard(mark) // cannot fail: the bytes are in the buffer
	switch form {
	case utf16LE, utf16BE:
		return transform.NewReader(buffered, unicode.UTF16(unicode.Endianness(!form.bigEndian), unicode.IgnoreBOM).NewDecoder())
	case utf32LE, utf32BE:
		return transform.NewReader(buffered, utf32.UTF32(utf32.Endianness(!form.bigEndian), utf32.IgnoreBOM).NewDecoder())
	}
	return buffered
}

// Decode returns data as valid UTF-8 without byte-order marks at the starts of
// lines. Each line may have its own encoding, as when files are joined or a
// shell appends to one. Bytes that are not UTF-8 count as Windows-1252, which
// includes Latin-1. Line ends stay as they are.
func Decode(data []byte) string {
	if bytes.IndexByte(data, 0) < 0 && !bytes.Contains(data, []byte("\ufeff")) && utf8.Valid(data) {
		return string(data)
	}
	var text strings.Builder
	text.Grow(len(data) - bytes.Count(data, []byte{0}))
	for current := narrow; len(data) > 0; {
		var mark int
		if current, mark = sniff(data, current); mark > 0 {
			data = data[mark:]
		} else if current == narrow {
			data = copyNarrowLine(&text, data)
		} else {
			data = current.copyLine(&text, data)
		}
	}
	return text.String()
}

// copyNarrowLine decodes a line of UTF-8 or Windows-1252 and returns what follows it.
func copyNarrowLine(text *strings.Builder, data []byte) []byte {
	end := bytes.IndexByte(data, '\n') + 1
	if end == 0 {
		end = len(data)
	}
	for line := data[:end]; len(line) > 0; {
		r, size := utf8.DecodeRune(line)
		if r == utf8.RuneError && size == 1 {
			r = charmap.Windows1252.DecodeByte(line[0])
		}
		text.WriteRune(r)
		line = line[size:]
	}
	return data[end:]
}

// copyLine decodes a line of UTF-16 or UTF-32 and returns what follows it.
func (f form) copyLine(text *strings.Builder, data []byte) []byte {
	for len(data) >= f.width {
		r := f.unit(data)
		data = data[f.width:]
		if f.width == 2 && utf16.IsSurrogate(r) && len(data) >= 2 {
			if r = utf16.DecodeRune(r, f.unit(data)); r != utf8.RuneError {
				data = data[2:]
			}
		}
		text.WriteRune(r)
		if r == '\n' {
			return data
		}
	}
	return nil
}

// unit returns the first code unit of data.
func (f form) unit(data []byte) rune {
	switch f {
	case utf16LE:
		return rune(binary.LittleEndian.Uint16(data))
	case utf16BE:
		return rune(binary.BigEndian.Uint16(data))
	case utf32LE:
		return rune(binary.LittleEndian.Uint32(data))
	}
	return rune(binary.BigEndian.Uint32(data))
}
