package callgrind

import (
	"bytes"
	"debug/elf"
	"fmt"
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
	// Under another name, pageSearch would be counted without a word.
	section, _, err := findFunction(file, pageSearch)
	if err != nil {
		return nil, err
	}
	code, err := section.Data()
	return &text{section.Addr, code}, err
}

// findFunction returns the section and the address of one of the runtime's functions.
func findFunction(file *elf.File, name string) (*elf.Section, uint64, error) {
	symbols, err := file.Symbols()
	if err != nil {
		return nil, 0, fmt.Errorf("reading the test binary's symbols: %w", err)
	}
	at := slices.IndexFunc(symbols, func(s elf.Symbol) bool { return s.Name == name })
	if at < 0 {
		return nil, 0, fmt.Errorf("the test binary has no function %s; build it with Go 1.26 or 1.27", name)
	}
	return file.Sections[symbols[at].Section], symbols[at].Value, nil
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
