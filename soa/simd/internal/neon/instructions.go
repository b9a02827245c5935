package main

import "fmt"

// A vec is one or more vector registers that are treated as one long vector. In an
// operation with a longer one, a single register is repeated.
type vec []*reg

func newVec(registers int) vec {
	v := make(vec, registers)
	for i := range v {
		v[i] = &reg{vector: true, first: -1}
	}
	return v
}

// An instruction is its text and its encoding with all registers 0. The operands
// come in Arm's order: the destination, then the sources.
type instruction struct {
	syntax string
	bits   uint32
}

func (in instruction) emit(regs ...*reg) {
	addLine(regs, func() string {
		word, numbers := in.bits, make([]any, len(regs))
		for i, r := range regs {
			word |= uint32(r.number) << [...]int{0, 5, 16}[i]
			numbers[i] = r.number
		}
		return fmt.Sprintf("\tWORD $0x%08x // ", word) + fmt.Sprintf(in.syntax, numbers...)
	})
}

// into runs the instruction for each register of result.
func (in instruction) into(result vec, sources ...vec) vec {
	for i, r := range result {
		regs := []*reg{r}
		for _, source := range sources {
			regs = append(regs, source[i%len(source)])
		}
		in.emit(regs...)
	}
	return result
}

// of runs the instruction into new registers.
func (in instruction) of(sources ...vec) vec {
	registers := 0
	for _, source := range sources {
		registers = max(registers, len(source))
	}
	return in.into(newVec(registers), sources...)
}

// across runs the instruction on neighboring registers, so that half as many remain.
func (in instruction) across(v vec) vec {
	result := newVec(len(v) / 2)
	for i, r := range result {
		in.emit(r, v[2*i], v[2*i+1])
	}
	return result
}

// lanes is how a register is divided.
type lanes uint32

const (
	b16 lanes = iota // 16 bytes
	h8               // 8 halves of 16 bits
	s4               // 4 singles of 32 bits
)

func (l lanes) String() string { return [...]string{"16b", "8h", "4s"}[l] }

func binary(name string, l lanes, bits uint32) instruction {
	return instruction{fmt.Sprintf("%s v%%d.%s, v%%d.%[2]s, v%%d.%[2]s", name, l), bits}
}

// integer returns an instruction that exists for lanes of every size.
func integer(name string, bits uint32) func(lanes) instruction {
	return func(l lanes) instruction { return binary(name, l, bits|uint32(l)<<22) }
}

// A comparison sets a lane to all ones if it holds, which is -1. Like Go's
// operators, those of floats do not hold for a NaN.
var (
	fadd      = binary("fadd", s4, 0x4e20d400)
	fsub      = binary("fsub", s4, 0x4ea0d400)
	fmul      = binary("fmul", s4, 0x6e20dc00)
	fdiv      = binary("fdiv", s4, 0x6e20fc00)
	fminnm    = binary("fminnm", s4, 0x4ea0c400) // passes over a NaN
	fcmgt     = binary("fcmgt", s4, 0x6ea0e400)
	fcmleZero = instruction{"fcmle v%d.4s, v%d.4s, #0", 0x6ea0d800}
	fneg      = instruction{"fneg v%d.4s, v%d.4s", 0x6ea0f800}
	fcvtzs    = instruction{"fcvtzs v%d.4s, v%d.4s", 0x4ea1b800}

	and = binary("and", b16, 0x4e201c00)
	bic = binary("bic", b16, 0x4e601c00) // and not
	orr = binary("orr", b16, 0x4ea01c00)
	eor = binary("eor", b16, 0x6e201c00)
	bit = binary("bit", b16, 0x6ea01c00)                             // copies the first source where the second has ones
	bif = binary("bif", b16, 0x6ee01c00)                             // and where it has zeros
	tbl = instruction{"tbl v%d.16b, {v%d.16b}, v%d.16b", 0x4e000000} // picks bytes; 0 for an index over 15

	add      = integer("add", 0x4e208400)
	sub      = integer("sub", 0x6e208400)
	uqadd    = integer("uqadd", 0x6e200c00)
	uqsub    = integer("uqsub", 0x6e202c00)
	umin     = integer("umin", 0x6e206c00)
	umax     = integer("umax", 0x6e206400)
	mls      = integer("mls", 0x6e209400) // takes the product from the destination
	addp     = integer("addp", 0x4e20bc00)
	umaxp    = integer("umaxp", 0x6e20a400)
	cmeq     = integer("cmeq", 0x6e208c00)
	cmhi     = integer("cmhi", 0x6e203400) // unsigned >
	cmgt     = integer("cmgt", 0x4e203400)
	cmtst    = integer("cmtst", 0x4e208c00) // have a bit in common
	uzp1     = integer("uzp1", 0x4e001800)  // the even lanes of both: narrows lanes of twice the size
	cmgtZero = instruction{"cmgt v%d.4s, v%d.4s, #0", 0x4ea08800}
	cmleZero = instruction{"cmle v%d.4s, v%d.4s, #0", 0x6ea09800}
	sqxtun   = instruction{"sqxtun v%d.4h, v%d.4s", 0x2e612800} // clamps to 16 bits

	addv       = instruction{"addv s%d, v%d.4s", 0x4eb1b800}
	uminv      = instruction{"uminv s%d, v%d.4s", 0x6eb1a800}
	uminvBytes = instruction{"uminv b%d, v%d.16b", 0x6e31a800}
	smovByte   = instruction{"smov x%d, v%d.b[0]", 0x4e012c00}

	loadAt  = instruction{"ldr q%d, [x%d,x%d]", 0x3ce06800}
	storeAt = instruction{"str q%d, [x%d,x%d]", 0x3ca06800}
)

// fmulLane multiplies by one lane of its second source.
func fmulLane(lane int) instruction {
	return instruction{fmt.Sprintf("fmul v%%d.4s, v%%d.4s, v%%d.s[%d]", lane), 0x4f809000 | uint32(lane&1<<21|lane>>1<<11)}
}

// dupLane fills a register with one lane of its source.
func dupLane(l lanes, lane int) instruction {
	return instruction{fmt.Sprintf("dup v%%d.%s, v%%d.%c[%d]", l, "bhs"[l], lane), 0x4e000400 | uint32(2*lane+1)<<l<<16}
}

// dup fills a register with a scalar.
func dup(l lanes, value *reg) vec {
	v := newVec(1)
	instruction{fmt.Sprintf("dup v%%d.%s, w%%d", l), 0x4e000c00 | 1<<l<<16}.emit(v[0], value)
	return v
}

// widen turns eight lanes of 16 bits into two registers of 32-bit lanes.
func widen(v vec) vec {
	wide := newVec(2)
	emit("VUXTL V%d.H4, V%d.S4", v[0], wide[0])
	emit("VUXTL2 V%d.H8, V%d.S4", v[0], wide[1])
	return wide
}
