// Command gen writes the AVX2 stream of package probe with avo.
package main

import (
	b "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
)

const blockBytes, vectorBytes = 256, 32

func main() {
	b.ConstraintExpr("!purego")
	b.TEXT("passVector", b.NOSPLIT, "func(words *uint64, blocks, read, updated, columnStep, blockStep int)")
	first, blocks := b.Load(b.Param("words"), b.GP64()), b.Load(b.Param("blocks"), b.GP64())
	columnStep, blockStep := b.Load(b.Param("columnStep"), b.GP64()), b.Load(b.Param("blockStep"), b.GP64())
	at, minusOne, v := b.GP64(), b.YMM(), b.YMM()
	b.VPCMPEQQ(minusOne, minusOne, minusOne)

	// columns moves a block of each of as many columns as a parameter says.
	columns := func(param string, move func(operand.Mem)) {
		left := b.Load(b.Param(param), b.GP64())
		b.TESTQ(left, left)
		b.JZ(operand.LabelRef(param + "Done"))
		b.Label(param + "Column")
		for offset := 0; offset < blockBytes; offset += vectorBytes {
			move(operand.Mem{Base: at, Disp: offset})
		}
		b.ADDQ(columnStep, at)
		b.DECQ(left)
		b.JNZ(operand.LabelRef(param + "Column"))
		b.Label(param + "Done")
	}

	b.Label("block")
	b.MOVQ(first, at)
	columns("read", func(m operand.Mem) { b.VMOVDQU(m, v) })
	columns("updated", func(m operand.Mem) {
		b.VMOVDQU(m, v)
		b.VPSUBQ(minusOne, v, v)
		b.VMOVDQU(v, m)
	})
	b.ADDQ(blockStep, first)
	b.DECQ(blocks)
	b.JNZ(operand.LabelRef("block"))
	b.VZEROUPPER()
	b.RET()
	b.Generate()
}
