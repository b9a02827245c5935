package main

import (
	b "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// indexStretch is how many keys are compared before asking whether one was equal.
// Finishing a stretch costs less than a mispredicted exit from it.
const indexStretch = 256

// indexEach is slices.Index for each wanted key, over whole blocks of 32 keys. It
// goes backward through a stretch and keeps the latest match, without a branch.
func indexEach() {
	order, i, count := b.YMM(), b.GP64(), b.Load(b.Param("count"), b.GP64())
	b.VMOVDQU(lanes("indexPackOrder", 0, 4, 1, 5, 2, 6, 3, 7), order)
	rows, keys, wanted := b.Load(b.Param("rows"), b.GP64()), b.Load(b.Param("keys"), b.GP64()), b.Load(b.Param("wanted"), b.GP64())
	b.XORQ(i, i)
	forRows(i, 1, func() {
		key, found, first, end := b.YMM(), b.GP64(), b.GP64(), b.GP64()
		b.VPBROADCASTD(operand.Mem{Base: wanted, Index: i, Scale: 4}, key)
		b.MOVQ(operand.I32(-1), found)
		b.XORQ(first, first)

		b.Label("stretch")
		b.LEAQ(operand.Mem{Base: first, Disp: indexStretch}, end)
		b.CMPQ(end, count)
		b.CMOVQGT(count, end)
		b.Label("block")
		b.SUBQ(operand.U8(32), end)
		mask, match := equalBits(operand.Mem{Base: keys, Index: end, Scale: 4}, key, order), b.GP64()
		b.TZCNTQ(mask, match)
		b.ADDQ(end, match)
		b.TESTQ(mask, mask)
		b.CMOVQNE(match, found)
		b.CMPQ(end, first)
		b.JG(operand.LabelRef("block"))

		b.ADDQ(operand.U32(indexStretch), first)
		b.CMPQ(first, count)
		b.JGE(operand.LabelRef("done"))
		b.TESTQ(found, found)
		b.JS(operand.LabelRef("stretch"))
		b.Label("done")
		b.MOVQ(found, operand.Mem{Base: rows, Index: i, Scale: 8})
	})
}

// equalBits returns a bit for each of 32 keys, set where it equals key.
func equalBits(keys operand.Mem, key, packOrder reg.VecVirtual) reg.GPVirtual {
	var equal [4]reg.VecVirtual
	for i := range equal {
		equal[i] = b.YMM()
		b.VPCMPEQD(keys.Offset(32*i), key, equal[i])
	}
	b.VPACKSSDW(equal[1], equal[0], equal[0])
	b.VPACKSSDW(equal[3], equal[2], equal[2])
	b.VPACKSSWB(equal[2], equal[0], equal[0])
	b.VPERMD(equal[0], packOrder, equal[0])
	mask := b.GP64()
	b.VPMOVMSKB(equal[0], mask.As32())
	return mask
}
