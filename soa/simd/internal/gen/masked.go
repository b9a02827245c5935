package main

import (
	"sync"

	b "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// byteRows is the loop of a kernel over the parameter rows, 32 rows at a time.
type byteRows struct {
	half         reg.Register // counts halves of words
	rows         operand.Mem
	spread, bits reg.VecVirtual
}

func newByteRows() *byteRows {
	r := &byteRows{half: b.GP64(), spread: b.YMM(), bits: b.YMM()}
	r.rows = r.set("rows")
	return r
}

// set returns the current 32 bits of a parameter that is a set.
func (r *byteRows) set(name string) operand.Mem {
	return operand.Mem{Base: b.Load(b.Param(name).Base(), b.GP64()), Index: r.half, Scale: 4}
}

// each emits body for the current 32 bytes of the named columns, in a loop.
func (r *byteRows) each(body func(columns []operand.Mem), names ...string) {
	var columns []operand.Mem
	for _, name := range names {
		columns = append(columns, operand.Mem{Base: b.Load(b.Param(name).Base(), b.GP64())})
	}
	halves := b.Load(b.Param("rows").Len(), b.GP64())
	b.XORQ(r.half, r.half)
	b.ADDQ(halves, halves)
	b.JZ(operand.LabelRef("done"))
	b.Label("loop")
	body(columns)
	for _, column := range columns {
		b.ADDQ(operand.U8(32), column.Base)
	}
	b.INCQ(r.half)
	b.CMPQ(r.half, halves)
	b.JB(operand.LabelRef("loop"))
	b.Label("done")
}

// maskTables says which byte of 32 bits holds each row, and which bit of that byte.
var maskTables = sync.OnceValues(func() (spread, bits operand.Mem) {
	const ones, low, high = 0x01010101, 0x08040201, 0x80402010
	return lanes("byteOfRow", 0, 0, ones, ones, 2*ones, 2*ones, 3*ones, 3*ones),
		lanes("bitOfRow", low, high, low, high, low, high, low, high)
})

// loadMaskTables must come before a loop that calls mask.
func (r *byteRows) loadMaskTables() {
	spread, bits := maskTables()
	b.VMOVDQU(spread, r.spread)
	b.VMOVDQU(bits, r.bits)
}

// mask returns a byte of ones for each chosen row.
func (r *byteRows) mask() reg.VecVirtual {
	mask := b.YMM()
	b.VPBROADCASTD(r.rows, mask)
	b.VPSHUFB(r.spread, mask, mask)
	b.VPAND(r.bits, mask, mask)
	b.VPCMPEQB(r.bits, mask, mask)
	return mask
}

// store writes to result the chosen rows whose byte of mask is set or, if
// inverted, clear.
func (r *byteRows) store(mask reg.VecVirtual, inverted bool, result operand.Mem) {
	word := b.GP32()
	b.VPMOVMSKB(mask, word)
	if inverted {
		b.NOTL(word)
	}
	b.ANDL(r.rows, word)
	b.MOVL(word, result)
}

func splatByte(name string) reg.VecVirtual {
	all, one := b.YMM(), b.GP32()
	b.Load(b.Param(name), one)
	b.VMOVD(one, all.AsX())
	b.VPBROADCASTB(all.AsX(), all)
	return all
}

func below() {
	r, limit, notLess := newByteRows(), splatByte("limit"), b.YMM()
	result := r.set("result")
	r.each(func(columns []operand.Mem) {
		b.VPMINUB(columns[0], limit, notLess)
		b.VPCMPEQB(limit, notLess, notLess)
		r.store(notLess, true, result)
	}, "column")
}

func belowEach() {
	r, limits, notLess := newByteRows(), b.YMM(), b.YMM()
	result := r.set("result")
	r.each(func(columns []operand.Mem) {
		b.VMOVDQU(columns[1], limits)
		b.VPMINUB(columns[0], limits, notLess)
		b.VPCMPEQB(limits, notLess, notLess)
		r.store(notLess, true, result)
	}, "column", "limits")
}

func fill() {
	r, value, values := newByteRows(), splatByte("value"), b.YMM()
	r.loadMaskTables()
	r.each(func(columns []operand.Mem) {
		b.VMOVDQU(columns[0], values)
		b.VPBLENDVB(r.mask(), value, values, values)
		b.VMOVDQU(values, columns[0])
	}, "column")
}

func drain() {
	r, amount, values, amounts := newByteRows(), splatByte("amount"), b.YMM(), b.YMM()
	r.loadMaskTables()
	r.each(func(columns []operand.Mem) {
		b.VPAND(r.mask(), amount, amounts)
		b.VMOVDQU(columns[0], values)
		b.VPSUBUSB(amounts, values, values)
		b.VMOVDQU(values, columns[0])
	}, "column")
}

func approach() {
	r, step := newByteRows(), splatByte("step")
	steps, least, most, goals := b.YMM(), b.YMM(), b.YMM(), b.YMM()
	arrived := r.set("arrived")
	r.loadMaskTables()
	r.each(func(columns []operand.Mem) {
		b.Comment("Clamp each goal to within a step, which is 0 for other rows.")
		b.VPAND(r.mask(), step, steps)
		b.VMOVDQU(columns[0], most)
		b.VMOVDQU(columns[1], goals)
		b.VPSUBUSB(steps, most, least)
		b.VPADDUSB(steps, most, most)
		b.VPMAXUB(goals, least, least)
		b.VPMINUB(least, most, most)
		b.VMOVDQU(most, columns[0])
		b.VPCMPEQB(goals, most, most)
		r.store(most, false, arrived)
	}, "column", "goals")
}
