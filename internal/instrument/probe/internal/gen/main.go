// Command gen writes the AVX2 and AVX-512 streams of package probe with avo.
package main

import (
	b "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

const lineBytes, pageBytes = 64, 4096

// So many columns have instructions of their own, as in a kernel. A processor
// prefetches along the stride of each instruction, which must not lead across the columns.
const unrolled = 8

// A pattern takes blockBytes of each column in turn, and prefetches so many bytes
// ahead unless that is 0.
type pattern struct {
	name              string
	blockBytes, ahead int
}

func main() {
	b.ConstraintExpr("!purego")
	for _, p := range []pattern{{"passBlocks", 4 * lineBytes, 0}, {"passWoven", 4 * lineBytes, pageBytes}, {"passLines", lineBytes, 4 * lineBytes}} {
		b.TEXT(p.name, b.NOSPLIT, "func(words *uint64, blocks, read, updated, columnStep, blockStep int)")
		minusOne := b.YMM()
		b.VPCMPEQQ(minusOne, minusOne, minusOne)
		b.CMPB(operand.NewDataAddr(operand.Symbol{Name: "·useAVX512"}, 0), operand.U8(0))
		b.JE(operand.LabelRef("narrow"))
		b.VPBROADCASTQ(minusOne.AsX(), minusOne.AsZ())
		p.pass("wide", minusOne.AsZ(), b.ZMM())
		b.Label("narrow")
		p.pass("narrow", minusOne, b.YMM())
	}
	b.Generate()
}

// pass writes the loops and the return for one width of vector, whose name starts their labels.
func (p pattern) pass(width string, minusOne, v reg.Register) {
	first, blocks := b.Load(b.Param("words"), b.GP64()), b.Load(b.Param("blocks"), b.GP64())
	columnStep, blockStep := b.Load(b.Param("columnStep"), b.GP64()), b.Load(b.Param("blockStep"), b.GP64())
	at := b.GP64()

	// columns moves a block of each of as many columns as a parameter says.
	columns := func(param string, move func(operand.Mem)) {
		loop, done := width+"_"+param, width+"_"+param+"_done"
		left := b.Load(b.Param(param), b.GP64())
		b.TESTQ(left, left)
		b.JZ(operand.LabelRef(done))
		b.Label(loop)
		for range unrolled {
			for offset := 0; offset < p.blockBytes; offset += int(v.Size()) {
				if p.ahead > 0 && offset%lineBytes == 0 {
					b.PREFETCHT0(operand.Mem{Base: at, Disp: offset + p.ahead})
				}
				move(operand.Mem{Base: at, Disp: offset})
			}
			b.ADDQ(columnStep, at)
			b.DECQ(left)
			b.JZ(operand.LabelRef(done))
		}
		b.JMP(operand.LabelRef(loop))
		b.Label(done)
	}

	b.Label(width + "_block")
	b.MOVQ(first, at)
	columns("read", func(m operand.Mem) { b.VMOVUPS(m, v) })
	columns("updated", func(m operand.Mem) {
		b.VMOVUPS(m, v)
		b.VPSUBQ(minusOne, v, v)
		b.VMOVUPS(v, m)
	})
	b.ADDQ(blockStep, first)
	b.DECQ(blocks)
	b.JNZ(operand.LabelRef(width + "_block"))
	b.VZEROUPPER()
	b.RET()
}
