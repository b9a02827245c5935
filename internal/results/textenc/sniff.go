package textenc

import (
	"bytes"
	"unicode/utf8"
)

// A form is a way to store code units.
type form struct {
	width     int
	bigEndian bool
}

var (
	narrow           = form{width: 1}
	utf16LE, utf16BE = form{2, false}, form{2, true}
	utf32LE, utf32BE = form{4, false}, form{4, true}
	wideForms        = []form{utf32LE, utf32BE, utf16LE, utf16BE}
)

// The mark of UTF-32LE starts with that of UTF-16LE, and so comes first.
var marks = []struct {
	bytes string
	form  form
}{
	{"\xef\xbb\xbf", narrow}, {"\xff\xfe\x00\x00", utf32LE}, {"\x00\x00\xfe\xff", utf32BE}, {"\xff\xfe", utf16LE}, {"\xfe\xff", utf16BE},
}

// window is how far sniff looks ahead.
const window = 256

// sniff returns the form of the line that starts data, and the length of its
// mark. Without evidence the line has the form of the one before it.
func sniff(data []byte, previous form) (f form, mark int) {
	for _, m := range marks {
		if len(data) >= len(m.bytes) && string(data[:len(m.bytes)]) == m.bytes {
			return m.form, len(m.bytes)
		}
	}
	data = data[:min(len(data), window)]
	widened := previous == utf16LE && utf32LE.startsWithASCII(data, 2) // UTF-32LE starts as UTF-16LE does
	if previous != narrow && previous.startsWithASCII(data, 1) && !widened {
		return previous, 0
	}
	for _, f := range wideForms {
		if f.startsWithASCII(data, min(2, max(1, len(data)/f.width))) && (len(data) >= 2*f.width || previous != narrow || data[0] != '\n') {
			return f, 0
		}
	}
	if startsNarrow(data) {
		return narrow, 0
	}
	if previous == narrow && bytes.IndexByte(data, 0) >= 0 {
		for _, f := range wideForms {
			if f.isMostlyASCII(data) {
				return f, 0
			}
		}
	}
	return previous, 0
}

func isText(r rune) bool {
	return r >= ' ' && r < 0x7f || r == '\t' || r == '\n' || r == '\r' || r == 0x1b
}

func (f form) startsWithASCII(data []byte, units int) bool {
	for i := range units {
		if len(data) < (i+1)*f.width || !isText(f.unit(data[i*f.width:])) {
			return false
		}
	}
	return true
}

// isMostlyASCII recognizes wide text that starts with other letters.
func (f form) isMostlyASCII(data []byte) bool {
	units, ascii := len(data)/f.width, 0
	for i := range units {
		if isText(f.unit(data[i*f.width:])) {
			ascii++
		}
	}
	return ascii >= 2 && 2*ascii >= units
}

// startsNarrow reports whether data starts with a line that wide text would not
// have: UTF-8 without a zero byte in it or right after it.
func startsNarrow(data []byte) bool {
	const shortest = 4 // a few letters of Chinese in UTF-16 can look like ASCII and a line feed
	end := bytes.IndexByte(data, '\n') + 1
	if end < shortest {
		end = min(len(data), 8*shortest)
	}
	line := data[:end]
	for i := 1; i < utf8.UTFMax && len(line) > 0 && !utf8.Valid(line); i++ {
		line = line[:len(line)-1]
	}
	return len(line) >= shortest && utf8.Valid(line) && bytes.IndexByte(data[:min(end+1, len(data))], 0) < 0
}
