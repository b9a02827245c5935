package main

import (
	"fmt"
	"log"
	"slices"
	"strings"
)

const vectorBytes, sliceBytes = 16, 24

// A place is where a parameter, a result or a field is in memory.
type place struct {
	address string
	base    *reg // nil for a place in the frame
}

// param returns a parameter or a result. The parts of a slice are name_base and name_len.
func param(name string) place {
	offset, ok := current.frame[name]
	if !ok {
		log.Fatalf("no parameter %s", name)
	}
	return place{address: fmt.Sprintf("%s+%d(FP)", name, offset)}
}

// fieldsOf returns the fields of the struct that a parameter points to. The
// compiler supplies their offsets, in go_asm.h.
func fieldsOf(pointer, typeName string) func(field string) place {
	base := param(pointer).value()
	return func(field string) place { return place{typeName + "_" + field, base} }
}

// plus returns a place further on in a field.
func (p place) plus(bytes int) place { return place{fmt.Sprintf("%s+%d", p.address, bytes), p.base} }

// read loads the place into a register of a class: R for scalars, F for vectors.
func (p place) read(move, class string, to *reg) *reg {
	if p.base == nil {
		emit("%s %s, %s%d", move, p.address, class, to)
	} else {
		emit("%s (%s)(R%d), %s%d", move, p.address, p.base, class, to)
	}
	return to
}

// value loads an int or a pointer.
func (p place) value() *reg { return p.read("MOVD", "R", scalar()) }

// splat returns a register with a 32-bit value in every lane.
func (p place) splat() vec { return dupLane(s4, 0).of(vec{p.read("FMOVS", "F", newVec(1)[0])}) }

// column returns a pointer to a row of a slice whose elements are 1<<shift bytes.
func (p place) column(row *reg, shift int) *reg {
	pointer := p.value()
	emit("ADD R%d<<%d, R%d", row, shift, pointer)
	return pointer
}

// axes is column for an array of three slices of floats.
func (p place) axes(row *reg) (pointers [3]*reg) {
	for axis := range pointers {
		pointers[axis] = p.plus(axis*sliceBytes).column(row, 2)
	}
	return pointers
}

func number(n int) *reg {
	r := scalar()
	emit("MOVD $%d, R%d", n, r)
	return r
}

// all returns a register with n in every lane.
func all(l lanes, n int) vec {
	if l != b16 && n != 0 && n != -1 {
		return dup(l, number(n))
	}
	v := newVec(1)
	emit("VMOVI $%d, V%d.B16", uint8(n), v[0])
	return v
}

// twice is all for two registers that can change apart.
func twice(l lanes, n int) vec { return append(all(l, n), all(l, n)...) }

// transfer loads or stores v at pointer, in pairs of registers. It then moves the
// pointer past v if advance is set.
func transfer(store bool, v vec, pointer *reg, advance bool) vec {
	// The first pair goes last, since only an access at offset 0 can advance.
	for i := 2; i < len(v); i += 2 {
		transferPair(store, v[i:min(i+2, len(v))], "", i*vectorBytes, pointer)
	}
	if first := v[:min(2, len(v))]; advance {
		transferPair(store, first, ".P", len(v)*vectorBytes, pointer)
	} else {
		transferPair(store, first, "", 0, pointer)
	}
	return v
}

func transferPair(store bool, v vec, suffix string, offset int, pointer *reg) {
	switch {
	case store && len(v) == 2:
		emit("FSTPQ%s (F%d, F%d), %d(R%d)", suffix, v[0], v[1], offset, pointer)
	case store:
		emit("FMOVQ%s F%d, %d(R%d)", suffix, v[0], offset, pointer)
	case len(v) == 2:
		emit("FLDPQ%s %d(R%d), (F%d, F%d)", suffix, offset, pointer, v[0], v[1])
	default:
		emit("FMOVQ%s %d(R%d), F%d", suffix, offset, pointer, v[0])
	}
}

// peek loads registers, take loads them and advances, and put stores and advances.
func peek(pointer *reg, registers int) vec { return transfer(false, newVec(registers), pointer, false) }
func take(pointer *reg, registers int) vec { return transfer(false, newVec(registers), pointer, true) }
func put(pointer *reg, v vec)              { transfer(true, v, pointer, true) }

// tables are the constants that the kernels have named.
var tables = map[string][]byte{}

// table returns a pointer to constant bytes.
func table(name string, size int, byteAt func(i int) int) *reg {
	tables[name] = make([]byte, size)
	for i := range size {
		tables[name][i] = byte(byteAt(i))
	}
	pointer := scalar()
	emit("MOVD $%s<>(SB), R%d", name, pointer)
	return pointer
}

// constant loads registers whose lane i is laneAt(i).
func constant(name string, l lanes, registers int, laneAt func(i int) int) vec {
	size := 1 << l
	return peek(table(name, registers*vectorBytes, func(i int) int { return laneAt(i/size) >> (i % size * 8) }), registers)
}

// byteWideners returns the indexes with which tbl turns the first bytes of a
// register into 32-bit lanes.
func byteWideners(registers int) vec {
	return constant(fmt.Sprint("widenBytes", 4*registers), s4, registers, func(i int) int { return ^0xff | i })
}

func dataText(name string, data []byte) string {
	var text strings.Builder
	for offset := 0; offset < len(data); offset += 8 {
		word := slices.Clone(data[offset:][:8])
		slices.Reverse(word)
		fmt.Fprintf(&text, "DATA %s<>+%d(SB)/8, $0x%x\n", name, offset, word)
	}
	fmt.Fprintf(&text, "GLOBL %s<>(SB), RODATA|NOPTR, $%d\n", name, len(data))
	return text.String()
}

// rowsFrom returns how many rows there are from lo to the parameter hi.
func rowsFrom(lo *reg) *reg {
	rows := param("hi").value()
	emit("SUB R%d, R%d", lo, rows)
	return rows
}

// countDown repeats body, taking step from left, until nothing is left. The caller
// of the kernel ensures that there is a first round.
func countDown(name string, left *reg, step int, body func()) {
	label(name)
	body()
	emit("SUBS $%d, R%d", step, left)
	jump(name, "BGT")
}
