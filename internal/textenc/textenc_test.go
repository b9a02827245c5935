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
	} {
		if got, err := io.ReadAll(NewReader(strings.NewReader(saved))); err != nil || string(got) != "aµ\r\n" {
			t.Errorf("%s: read %q, %v", name, got, err)
		}
	}
}
