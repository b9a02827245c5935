package textenc

import (
	"io"
	"strings"
	"testing"
)

func TestEncodings(t *testing.T) {
	for name, saved := range map[string]string{
		"UTF-8":                "aµ\r\n",
		"UTF-8 with a mark":    "\xef\xbb\xbfaµ\r\n",
		"UTF-16LE":             "a\x00\xb5\x00\r\x00\n\x00",
		"UTF-16LE with a mark": "\xff\xfea\x00\xb5\x00\r\x00\n\x00",
		"UTF-16BE":             "\x00a\x00\xb5\x00\r\x00\n",
		"UTF-16BE with a mark": "\xfe\xff\x00a\x00\xb5\x00\r\x00\n",
		"UTF-32LE with a mark": "\xff\xfe\x00\x00a\x00\x00\x00\xb5\x00\x00\x00\r\x00\x00\x00\n\x00\x00\x00",
		"UTF-32BE":             "\x00\x00\x00a\x00\x00\x00\xb5\x00\x00\x00\r\x00\x00\x00\n",
	} {
		if got, err := io.ReadAll(NewReader(strings.NewReader(saved))); err != nil || string(got) != "aµ\r\n" {
			t.Errorf("%s: read %q, %v", name, got, err)
		}
	}
}

func TestDecode(t *testing.T) {
	for name, test := range map[string][2]string{
		"Windows-1252":           {"a\xb5\x80 µ", "aµ€ µ"},
		"a mark in the middle":   {"a\n\xef\xbb\xbfb\n\xff\xfec\x00", "a\nb\nc"},
		"a surrogate pair":       {"\xff\xfe\x3d\xd8\x00\xde\n\x00", "😀\n"},
		"Chinese, then ASCII":    {"\x0a\x4e\x77\x6d \x00o\x00k\x00\n\x00", "上海 ok\n"},
		"a line of Chinese":      {"a\x00\n\x00\x0a\x4e\x77\x6d\n\x00b\x00\n\x00", "a\n上海\nb\n"},
		"zero bytes in UTF-8":    {"first\n\x00\x00\x00\x00second line\n", "first\n\x00\x00\x00\x00second line\n"},
		"half a unit at the end": {"a\x00b\x00c", "ab"},
	} {
		if got := Decode([]byte(test[0])); got != test[1] {
			t.Errorf("%s: got %q, want %q", name, got, test[1])
		}
	}
}
