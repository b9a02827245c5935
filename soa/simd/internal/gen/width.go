package main

import (
	b "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/gotypes"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// A width is the number of 32-bit lanes in a vector. The kernels of rockets, particles
// and scene have two, because C that uses AVX-512 beats them if they have only AVX2.
type width uint8

const (
	avx2   width = 8
	avx512 width = 16
)

func (w width) vector() reg.VecVirtual {
	if w == avx512 {
		return b.ZMM()
	}
	return b.YMM()
}

func (w width) load(from operand.Mem) reg.VecVirtual {
	v := w.vector()
	b.VMOVUPS(from, v)
	return v
}

func (w width) splat(value gotypes.Component) reg.VecVirtual {
	v := w.vector()
	b.VBROADCASTSS(address(value), v)
	return v
}

// fill returns a vector with a number in every lane.
func (w width) fill(number reg.GPVirtual) reg.VecVirtual {
	v := w.vector()
	if w == avx512 {
		b.VPBROADCASTD(number.As32(), v)
	} else {
		b.VMOVD(number.As32(), v.AsX())
		b.VPBROADCASTD(v.AsX(), v)
	}
	return v
}

func (w width) constant(value int32) reg.VecVirtual {
	number := b.GP64()
	b.MOVQ(operand.I32(value), number)
	return w.fill(number)
}

// mask returns one of AVX-512's mask registers, with a bit for each lane.
func mask(bits uint32) reg.Register {
	number, k := b.GP32(), b.K()
	b.MOVL(operand.U32(bits), number)
	b.KMOVW(number, k)
	return k
}

// unlessAVX512 jumps to a label unless the package's variable useAVX512 is set.
func unlessAVX512(label string) {
	b.CMPB(operand.NewDataAddr(operand.Symbol{Name: "·useAVX512"}, 0), operand.U8(0))
	b.JE(operand.LabelRef(label))
}

// forRowsAtBothWidths is forRows with sixteen rows at a time while AVX-512 can take
// them, and eight for the rest. For each width, prepare emits what comes before the
// loop and returns its body.
func forRowsAtBothWidths(row reg.Register, prepare func(width) (body func())) {
	forWideRows(row, prepare)
	forRows(row, uint8(avx2), prepare(avx2))
	b.Label("done")
}

// forWideRows is the first half of that. It goes on to the next instruction if rows
// are left, and otherwise to the label "done", which is the caller's to place.
func forWideRows(row reg.Register, prepare func(width) (body func())) {
	unlessAVX512("narrow")
	body, last := prepare(avx512), b.Load(b.Param("hi"), b.GP64())
	b.SUBQ(operand.U8(avx512), last)
	b.JMP(operand.LabelRef("more"))
	alignLoop()
	b.Label("wide")
	body()
	b.ADDQ(operand.U8(avx512), row)
	b.Label("more")
	b.CMPQ(row, last)
	b.JLE(operand.LabelRef("wide"))
	b.CMPQ(row, address(b.Param("hi")))
	b.JGE(operand.LabelRef("done"))

	b.Label("narrow")
}
