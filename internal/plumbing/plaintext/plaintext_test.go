package plaintext

import "testing"

func TestAMarkDecidesTheEncoding(t *testing.T) {
	for name, saved := range map[string]string{
		"UTF-8":             "aµ\r\n",
		"UTF-8 with a mark": "\xef\xbb\xbfaµ\r",
		"UTF-16LE":          "\xff\xfea\x00\xb5\x00\r\x00\n\x00",
		"UTF-16BE":          "\xfe\xff\x00a\x00\xb5\x00\n",
	} {
		if got := WithLineFeeds(Decode([]byte(saved))); got != "aµ\n" || Check(got) != nil {
			t.Errorf("%s: got %q, %v", name, got, Check(got))
		}
	}
}

func TestNothingIsGuessed(t *testing.T) {
	for name, saved := range map[string]string{
		"UTF-16 without a mark": "a\x00\n\x00",
		"UTF-32":                "\xff\xfe\x00\x00a\x00\x00\x00",
		"gzip":                  "\x1f\x8b\x08\x00",
	} {
		if text := Decode([]byte(saved)); Check(text) == nil {
			t.Errorf("%s was read as %q", name, text)
		}
	}
}
