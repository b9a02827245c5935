package symbolizer

import (
	"bytes"
	"cmp"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"example.com/dodbench/internal/instrument/cachesim/rewrite"
)

// A Global is a package-level variable.
type Global struct {
	Package, Name string
	Addr, Size    uint32
}

// Globals returns those of the listed packages that their functions use, by address.
// A module has no table of them: each address is the constant that the linker put
// where the listing has the variable's name.
func (m *Map) Globals() (globals []Global) {
	for _, g := range m.globals {
		if g.Addr != 0 {
			globals = append(globals, g)
		}
	}
	slices.SortFunc(globals, func(a, b Global) int { return cmp.Compare(a.Addr, b.Addr) })
	return globals
}

var variableLine = regexp.MustCompile(`^(\S+)\.([\pL_][\pL\pN_]*) S(?:NOPTR)?(?:BSS|DATA) size=(\d+)`)

// parseGlobals returns the variables of a listing by symbol, without their addresses.
//
//	example.com/m.table SNOPTRBSS size=16000
func parseGlobals(listing []byte) map[string]Global {
	globals := map[string]Global{}
	for line := range bytes.Lines(listing) {
		if !bytes.Contains(line, []byte("BSS size=")) && !bytes.Contains(line, []byte("DATA size=")) {
			continue
		}
		if match := variableLine.FindStringSubmatch(string(line)); match != nil {
			importPath, _ := url.PathUnescape(match[1]) // a symbol has %2e for some dots
			size, _ := strconv.ParseUint(match[3], 10, 32)
			globals[match[1]+"."+match[2]] = Global{Package: importPath, Name: match[2], Size: uint32(size)}
		}
	}
	return globals
}

// addressIn returns "main.table+8" for "main.table+8(SB)", and "" for a number.
func addressIn(operand []byte) string {
	if address, ok := bytes.CutSuffix(bytes.TrimSpace(operand), []byte("(SB)")); ok {
		return string(address)
	}
	return ""
}

// locateGlobals pairs the constants in the listing of a function with those in the module.
func (m *Map) locateGlobals(listed []string, f rewrite.Func) {
	var values []uint32
	for i, address := range listed {
		symbol, plus, _ := strings.Cut(address, "+")
		g, isVariable := m.globals[symbol]
		if !isVariable || g.Addr != 0 {
			continue
		}
		if values == nil {
			values = f.Constants()
		}
		if len(values) != len(listed) {
			return
		}
		offset, _ := strconv.ParseUint(plus, 10, 32)
		g.Addr = values[i] - uint32(offset)
		m.globals[symbol] = g
	}
}
