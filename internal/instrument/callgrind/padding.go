package callgrind

import (
	"bytes"
	"debug/elf"
	"errors"
	"runtime"
	"slices"
)

// A text is the machine code of a program.
type text struct {
	start uint64
	code  []byte
}

func readText(path string) (*text, error) {
	file, err := elf.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }() // it was only read
	section := file.Section(".text")
	if section == nil {
		return nil, errors.New("the test binary has no section .text")
	}
	code, err := section.Data()
	return &text{section.Addr, code}, err
}

// noOps holds how the instructions that do nothing begin.
var noOps = map[string][][]byte{
	"amd64": {{0x90}, {0x66, 0x90}, {0x0f, 0x1f}, {0x66, 0x0f, 0x1f}},
	"arm64": {{0x1f, 0x20, 0x03, 0xd5}},
}

// isPadding reports whether the instruction at an address does nothing. The
// assembler keeps jumps off 32-byte boundaries with those, so an edit above a
// short loop can add one to each pass, or take one away.
func (t *text) isPadding(address uint64) bool {
	at := address - t.start
	return at < uint64(len(t.code)) &&
		slices.ContainsFunc(noOps[runtime.GOARCH], func(op []byte) bool { return bytes.HasPrefix(t.code[at:], op) })
}
