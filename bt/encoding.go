package bt

import (
	"encoding/binary"
	"unicode/utf16"
	"unicode/utf8"
)

// A decoder returns text as UTF-8, with U+FFFD for what is broken. The decoders are
// written out so that the package, and the benchmarks, need no other module.
type decoder func([]byte) []byte

func fromUTF16(order binary.ByteOrder) decoder {
	return func(data []byte) []byte {
		var units []uint16
		for ; len(data) >= 2; data = data[2:] {
			units = append(units, order.Uint16(data))
		}
		return markRest([]byte(string(utf16.Decode(units))), data)
	}
}

func fromUTF32(order binary.ByteOrder) decoder {
	return func(data []byte) (text []byte) {
		for ; len(data) >= 4; data = data[4:] {
			text = utf8.AppendRune(text, rune(order.Uint32(data)))
		}
		return markRest(text, data)
	}
}

func markRest(text, rest []byte) []byte {
	if len(rest) > 0 {
		return utf8.AppendRune(text, utf8.RuneError)
	}
	return text
}

// windows1252 is the characters from 0x80 on in which that encoding differs from Unicode.
var windows1252 = []rune("€\ufffd‚ƒ„…†‡ˆ‰Š‹Œ\ufffdŽ\ufffd\ufffd‘’“”•–—˜™š›œ\ufffdžŸ")

func fromWindows1252(data []byte) (text []byte) {
	for _, b := range data {
		r := rune(b)
		if i := int(b) - 0x80; i >= 0 && i < len(windows1252) {
			r = windows1252[i]
		}
		text = utf8.AppendRune(text, r)
	}
	return text
}
