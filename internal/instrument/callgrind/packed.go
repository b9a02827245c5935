package callgrind

import (
	"bytes"
	"debug/elf"
	"os"
	"path/filepath"
	"runtime"
)

// returns holds the instruction that ends a function.
var returns = map[string][]byte{"amd64": {0xc3}, "arm64": {0xc0, 0x03, 0x5f, 0xd6}}

// writePacked returns a copy of the binary in which the functions that free objects and stacks return at once.
// An overlay of the runtime would do the same, and compile every package again.
func (p *program) writePacked() (string, error) {
	code, err := os.ReadFile(p.Path)
	if err != nil {
		return "", err
	}
	file, err := elf.NewFile(bytes.NewReader(code))
	if err != nil {
		return "", err
	}
	for _, name := range []string{"runtime.GC", "runtime.stackfree"} {
		section, address, err := findFunction(file, name)
		if err != nil {
			return "", err
		}
		copy(code[section.Offset+address-section.Addr:], returns[runtime.GOARCH])
	}
	path := p.Scratch.Join("packed", filepath.Base(p.Path))
	if err := os.Mkdir(filepath.Dir(path), 0o777); err != nil {
		return "", err
	}
	return path, os.WriteFile(path, code, 0o777)
}
