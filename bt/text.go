package bt

import (
	"bytes"
	"encoding/xml"
	"errors"
	"io"
	"slices"
	"strings"

	"golang.org/x/text/encoding/htmlindex"

	"example.com/dodbench/internal/plumbing/plaintext"
)

func newParser(l *loader, file string, data []byte) (*parser, error) {
	text := plaintext.Decode(data)
	if err := plaintext.Check(text); err != nil {
		return nil, position{file, 1}.errorf("%w", err)
	}
	p := &parser{loader: l, file: file, marked: text != string(data)}
	p.text = blankComments([]byte(plaintext.WithLineFeeds(text)))
	p.decoder = xml.NewDecoder(bytes.NewReader(p.text))
	p.decoder.CharsetReader = p.charsetReader
	return p, nil
}

// charsetReader decodes the rest of a file as its declaration says.
func (p *parser) charsetReader(label string, rest io.Reader) (io.Reader, error) {
	// A byte-order mark counts for more, because editors leave the declaration as it was
	// when they save in another encoding. Nor can a file whose declaration could be read
	// still be in UTF-16.
	if p.marked || strings.HasPrefix(strings.ToLower(label), "utf-16") {
		return rest, nil
	}
	encoding, err := htmlindex.Get(label)
	if err != nil {
		return nil, errors.New("there is no such encoding; save the file as UTF-8")
	}
	text, err := io.ReadAll(encoding.NewDecoder().Reader(rest))
	p.text = slices.Concat(p.text[:p.decoder.InputOffset()], text) // the decoder's offsets now count these bytes
	return bytes.NewReader(text), err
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
