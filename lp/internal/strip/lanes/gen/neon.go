package main

import (
	"fmt"

	"kreski/lp/internal/strip/lanes/recipe"
)

// neon is the target for arm64, which avo lacks. Register r is the pair V(2r), V(2r+1).
// Array a is in Ra, and the rest of the general registers are named here.
type neon struct{ text []byte }

const (
	recordsAt, countAt, spareAt = 2, 6, 7
	// The last pair is scratch for a program's operations.
	scratch = 30
)

func (*neon) breadth() int      { return 1 }
func (*neon) registers() int    { return scratch / 2 }
func (*neon) readsMemory() bool { return false }

func (t *neon) line(text string) { t.text = fmt.Appendf(t.text, "\t%s\n", text) }

func (t *neon) beginProgram(name string) {
	t.text = fmt.Appendf(t.text, "\nTEXT ·%s(SB), NOSPLIT, $0-16\n\tMOVD arrays+0(FP), R%d\n", name, spareAt)
	for a := range recipe.MaxArrays {
		t.line(fmt.Sprintf("MOVD %d(R%d), R%d", 8*a, spareAt, a))
	}
	t.text = fmt.Appendf(t.text, "\tMOVD count+8(FP), R%d\nround:\n", countAt)
}

func (t *neon) beginMove(name string) {
	t.text = fmt.Appendf(t.text, `
TEXT ·%s(SB), NOSPLIT, $0-32
	MOVD rows+0(FP), R%d
	MOVD records+8(FP), R%d
	MOVD parts+16(FP), R%d
	MOVD count+24(FP), R%d
round:
`, name, rows, recordsAt, parts, countAt)
}

func (t *neon) advance(a recipe.Array, bytes int) { t.line(fmt.Sprintf("ADD $%d, R%d", bytes, a)) }

func (t *neon) exchange(a, b recipe.Array) {
	t.line(fmt.Sprintf("MOVD R%[1]d, R%[3]d; MOVD R%[2]d, R%[1]d; MOVD R%[3]d, R%[2]d", a, b, spareAt))
}

func (t *neon) end() { t.line(fmt.Sprintf("SUBS $1, R%d; BNE round; RET", countAt)) }

func memory(p recipe.Place) string { return fmt.Sprintf("%d(R%d)", vectorBytes*p.Index, p.Array) }

func (t *neon) load(from recipe.Place, to register) {
	t.line(fmt.Sprintf("FLDPQ %s, (F%d, F%d)", memory(from), 2*to, 2*to+1))
}

func (t *neon) loadWide(from recipe.Place, to register) {
	t.line(fmt.Sprintf("FMOVQ %s, F%d", memory(from), scratch))
	t.encode(sxtl, 2*to, scratch, 0)
	t.encode(sxtl2, 2*to+1, scratch, 0)
}

func (t *neon) store(from register, to recipe.Place) {
	t.line(fmt.Sprintf("FSTPQ (F%d, F%d), %s", 2*from, 2*from+1, memory(to)))
}

// An encoding is an instruction with zero for its registers. Go's assembler knows
// few of those on signed lanes, so all are written as words.
type encoding struct {
	name string
	bits uint32
}

var (
	sxtl, sxtl2   = encoding{"sxtl", 0x0f10a400}, encoding{"sxtl2", 0x4f10a400}
	smull, smull2 = encoding{"smull", 0x0e60c000}, encoding{"smull2", 0x4e60c000}
	addp, orr     = encoding{"addp.4s", 0x4ea0bc00}, encoding{"orr", 0x4ea01c00}
	umull, umull2 = encoding{"umull", 0x2e60c000}, encoding{"umull2", 0x6e60c000}
	bic, uzp2     = encoding{"bic", 0x4e601c00}, encoding{"uzp2", 0x4e405800}
	sshr          = encoding{"sshr", 0x4f000400 | (32-recipe.FractionBits)<<16}

	neonOps = map[recipe.Op]encoding{
		recipe.Add: {"add", 0x4e608400}, recipe.Sub: {"sub", 0x6e608400},
		recipe.AddSat: {"sqadd", 0x4e600c00}, recipe.SubSat: {"sqsub", 0x4e602c00},
		recipe.Max: {"smax", 0x4e606400}, recipe.Min: {"smin", 0x4e606c00}, recipe.MinUnsigned: {"umin", 0x6e606c00},
		recipe.MulLow: {"mul", 0x4e609c00}, recipe.MulRound: {"sqrdmulh", 0x6e60b400},
		recipe.And: {"and", 0x4e201c00}, recipe.Shuffle: {"tbl", 0x4e000000},
		recipe.AddWide: {"add.4s", 0x4ea08400}, recipe.MaxWide: {"smax.4s", 0x4ea06400}, recipe.GreaterWide: {"cmgt.4s", 0x4ea03400},
	}
)

func (t *neon) encode(e encoding, d, n, m register) {
	t.line(fmt.Sprintf("WORD $%#08x // %s", e.bits|uint32(m<<16|n<<5|d), e.name))
}

func (t *neon) compute(op recipe.Op, a register, b operand, result register) {
	if op == recipe.Swap {
		t.encode(orr, scratch, 2*a, 2*a)
		t.encode(orr, 2*result, 2*a+1, 2*a+1)
		t.encode(orr, 2*result+1, scratch, scratch)
		return
	}
	for h := range register(2) {
		switch d, n, m := 2*result+h, 2*a+h, 2*b.register+h; op {
		case recipe.MulHigh:
			t.encode(umull, scratch, n, m)
			t.encode(umull2, scratch+1, n, m)
			t.encode(uzp2, d, scratch, scratch+1)
		case recipe.MulPairs:
			t.encode(smull, scratch, n, m)
			t.encode(smull2, scratch+1, n, m)
			t.encode(addp, d, scratch, scratch+1)
		case recipe.AndNot:
			t.encode(bic, d, m, n)
		case recipe.Whole:
			t.encode(sshr, d, n, 0)
		default:
			t.encode(neonOps[op], d, n, m)
		}
	}
}

// part leaves a part's address in the spare register, and names the half to move.
func (t *neon) part(index int, r register, high bool) register {
	t.line(fmt.Sprintf("MOVWU %[1]d(R%[2]d), R%[3]d; ADD R%[3]d<<1, R%[4]d, R%[3]d", 4*index, parts, spareAt, recordsAt))
	if high {
		return 2*r + 1
	}
	return 2 * r
}

func (t *neon) loadPart(index int, to register, high bool) {
	t.line(fmt.Sprintf("FMOVQ (R%d), F%d", spareAt, t.part(index, to, high)))
}

func (t *neon) storePart(from register, high bool, index int) {
	t.line(fmt.Sprintf("FMOVQ F%d, (R%d)", t.part(index, from, high), spareAt))
}

func (t *neon) zip(log int, upper bool, a, b, result register) {
	e := encoding{"zip1", 0x4e003800}
	if upper {
		e = encoding{"zip2", 0x4e007800}
	}
	e.bits |= uint32(log+1) << 22
	for h := range register(2) {
		t.encode(e, 2*result+h, 2*a+h, 2*b+h)
	}
}
