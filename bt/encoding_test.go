package bt

import (
	"bytes"
	"encoding/binary"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
)

func TestDecodersAgreeWithPackageEncoding(t *testing.T) {
	var everyByte []byte
	for b := range 256 {
		everyByte = append(everyByte, byte(b))
	}
	for theirs, ours := range map[encoding.Encoding]decoder{
		charmap.Windows1252: fromWindows1252,
		unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM): fromUTF16(binary.LittleEndian),
		utf32.UTF32(utf32.BigEndian, utf32.IgnoreBOM):          fromUTF32(binary.BigEndian),
	} {
		text, _ := encoding.ReplaceUnsupported(theirs.NewEncoder()).Bytes([]byte("a é € 木 🌲"))
		for _, data := range [][]byte{nil, text, append(text, 'x'), everyByte, {'a', 0, 0xd8, 0xdb, 'b', 0}} {
			if want, err := theirs.NewDecoder().Bytes(data); err != nil || !bytes.Equal(ours(data), want) {
				t.Errorf("%v of %q: got %q, want %q (%v)", theirs, data, ours(data), want, err)
			}
		}
	}
}
