package main

import (
	"fmt"
	"go/ast"
	"go/types"
	"log"
	"slices"
	"strings"
)

// A reg is a register that gets its number when the function is complete. It lives
// from its first mention to its last, and through any loop that it enters alive.
type reg struct {
	vector              bool
	first, last, number int
}

func scalar() *reg { return &reg{first: -1} }

// A line is one line of assembly.
type line struct {
	regs []*reg
	text func() string
}

// current is the function that is being written.
var current struct {
	lines  []line
	labels map[string]int // the line of each
	frame  map[string]int // the offset of each parameter and result
}

func addLine(regs []*reg, text func() string) {
	for _, r := range regs {
		if r.last = len(current.lines); r.first < 0 {
			r.first = r.last
		}
	}
	current.lines = append(current.lines, line{regs, text})
}

// emit adds an instruction in Go's syntax. A *reg among the operands stands for
// its number.
func emit(syntax string, operands ...any) {
	var regs []*reg
	for _, operand := range operands {
		if r, ok := operand.(*reg); ok {
			regs = append(regs, r)
		}
	}
	addLine(regs, func() string {
		numbered := slices.Clone(operands)
		for i, operand := range operands {
			if r, ok := operand.(*reg); ok {
				numbered[i] = r.number
			}
		}
		return "\t" + fmt.Sprintf(syntax, numbered...)
	})
}

func comment(text string) { addLine(nil, func() string { return "\n\t// " + text }) }

func label(name string) {
	current.labels[name] = len(current.lines)
	addLine(nil, func() string { return "\n" + name + ":" })
}

// jump emits a branch, whose operands before the label are given as for emit.
func jump(to, syntax string, operands ...any) {
	if start, backward := current.labels[to]; backward {
		for _, l := range current.lines[:start] {
			for _, r := range l.regs {
				if r.last > start {
					r.last = len(current.lines)
				}
			}
		}
	}
	emit(syntax+" "+to, operands...)
}

// assemble returns the text of the function that body emits.
func assemble(f *ast.FuncDecl, body func()) string {
	current.lines, current.labels, current.frame = nil, map[string]int{}, map[string]int{}
	size := layOut(f.Type.Params, 0)
	if f.Type.Results != nil {
		size = layOut(f.Type.Results, roundUp(size, 8))
	}
	body()
	emit("RET")

	var text strings.Builder
	fmt.Fprintf(&text, "TEXT ·%s(SB), NOSPLIT, $0-%d\n", f.Name.Name, size)
	var alive []*reg
	for i, l := range current.lines {
		// A result may take the place of an operand that dies here.
		alive = slices.DeleteFunc(alive, func(r *reg) bool { return r.last <= i })
		for _, r := range l.regs {
			if r.first == i && !slices.Contains(alive, r) {
				r.number = freeNumber(r.vector, alive, f.Name.Name)
				alive = append(alive, r)
			}
		}
		text.WriteString(l.text() + "\n")
	}
	return strings.ReplaceAll(text.String(), ":\n\n", ":\n")
}

func freeNumber(vector bool, alive []*reg, function string) int {
	for number := range 32 {
		reserved := !vector && (number == 18 || number > 26) // for the platform and for Go
		if !reserved && !slices.ContainsFunc(alive, func(r *reg) bool { return r.vector == vector && r.number == number }) {
			return number
		}
	}
	log.Fatalf("%s needs too many registers", function)
	return 0
}

// layOut places fields in the frame from offset on, and returns where they end.
// go vet checks the outcome.
func layOut(fields *ast.FieldList, offset int) int {
	const word = 8
	for _, field := range fields.List {
		size := word
		switch kind := types.ExprString(field.Type); {
		case kind == "uint8":
			size = 1
		case strings.HasPrefix(kind, "[]"):
			size = 3 * word
		case kind[0] != '*' && strings.HasSuffix(kind, "32"):
			size = 4
		}
		for _, name := range field.Names {
			offset = roundUp(offset, min(size, word))
			current.frame[name.Name] = offset
			current.frame[name.Name+"_base"], current.frame[name.Name+"_len"] = offset, offset+word
			offset += size
		}
	}
	return offset
}

func roundUp(n, multiple int) int { return (n + multiple - 1) / multiple * multiple }
