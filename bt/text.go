package bt

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"regexp"
	"strings"
	"unicode/utf8"
)

var declaredEncoding = regexp.MustCompile(`^\s*<\?xml[^>]*\sencoding\s*=\s*["']([^"']*)`)

// toUTF8 returns an XML file as UTF-8, with no byte-order mark and with \n for
// every kind of line end.
func toUTF8(data []byte) ([]byte, error) {
	decode, err := decoderOf(data)
	if err != nil {
		return nil, err
	}
	if decode != nil {
		data = decode(data)
	}
	data = bytes.TrimLeft(data, "\ufeff")
	data = bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n"))
	return bytes.ReplaceAll(data, []byte("\r"), []byte("\n")), nil
}

// decoderOf returns nil for UTF-8. The bytes count for more than the file's
// declaration, which editors leave as it was when they save in another encoding.
func decoderOf(data []byte) (decoder, error) {
	start := string(data[:min(len(data), 4)]) + "...."
	switch {
	case start[2:4] == "\x00\x00" && start[:2] != "\x00\x00":
		return fromUTF32(binary.LittleEndian), nil
	case start[:2] == "\x00\x00":
		return fromUTF32(binary.BigEndian), nil
	case start[:2] == "\xff\xfe" || start[1] == 0:
		return fromUTF16(binary.LittleEndian), nil
	case start[:2] == "\xfe\xff" || start[0] == 0:
		return fromUTF16(binary.BigEndian), nil
	case utf8.Valid(data):
		return nil, nil
	}
	declared := declaredEncoding.FindSubmatch(data)
	if declared == nil {
		return nil, nil // the parser names the line of the first bad byte that matters
	}
	switch name := strings.ToLower(string(declared[1])); name {
	case "utf-8", "utf8":
		return nil, nil
	case "iso-8859-1", "latin1", "windows-1252", "cp1252":
		return fromWindows1252, nil
	default:
		return nil, fmt.Errorf("the encoding %q is not supported; save the file as UTF-8", name)
	}
}

// blankComments overwrites comments with spaces, and keeps their line ends.
// BehaviorTree.CPP allows "--" inside a comment, which encoding/xml refuses.
func blankComments(text []byte) []byte {
	for rest := text; ; {
		start := bytes.Index(rest, []byte("<!"))
		if start < 0 {
			return text
		}
		rest = rest[start:]
		opener, closer := "<!", ""
		if bytes.HasPrefix(rest, []byte("<!--")) {
			opener, closer = "<!--", "-->"
		} else if bytes.HasPrefix(rest, []byte("<![CDATA[")) {
			closer = "]]>"
		}
		inside := bytes.Index(rest[len(opener):], []byte(closer))
		if inside < 0 {
			return text
		}
		end := len(opener) + inside + len(closer)
		for i, b := range rest[:end] {
			if closer == "-->" && b != '\n' {
				rest[i] = ' '
			}
		}
		rest = rest[end:]
	}
}
