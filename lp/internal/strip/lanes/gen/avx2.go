package main

import (
	"fmt"

	"github.com/mmcloughlin/avo/build"
	avo "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"kreski/lp/internal/strip/lanes/recipe"
)

// avx2 is the plain target for amd64.
type avx2 struct {
	// beside is the number of vectors that lie unused beside each of a place.
	beside         int
	bases          [recipe.MaxArrays]reg.Register
	records, count reg.Register
}

var ymm = []reg.VecPhysical{
	reg.Y0, reg.Y1, reg.Y2, reg.Y3, reg.Y4, reg.Y5, reg.Y6, reg.Y7,
	reg.Y8, reg.Y9, reg.Y10, reg.Y11, reg.Y12, reg.Y13, reg.Y14, reg.Y15,
}

func (t *avx2) breadth() int    { return 1 + t.beside }
func (*avx2) registers() int    { return len(ymm) }
func (*avx2) readsMemory() bool { return true }

func parameter(name string) reg.Register { return build.Load(build.Param(name), build.GP64()) }

func (t *avx2) beginProgram(name string) {
	build.TEXT(name, build.NOSPLIT, fmt.Sprintf("func(%s)", programParameters))
	arrays := parameter("arrays")
	for i := range t.bases {
		t.bases[i] = build.GP64()
		build.MOVQ(avo.Mem{Base: arrays, Disp: 8 * i}, t.bases[i])
	}
	t.beginLoop()
}

func (t *avx2) beginMove(name string) {
	build.TEXT(name, build.NOSPLIT, fmt.Sprintf("func(%s)", moveParameters))
	t.bases[rows], t.records, t.bases[parts] = parameter("rows"), parameter("records"), parameter("parts")
	t.beginLoop()
}

func (t *avx2) beginLoop() {
	t.count = parameter("count")
	build.Label("round")
}

func (t *avx2) advance(a recipe.Array, bytes int) {
	build.LEAQ(avo.Mem{Base: t.bases[a], Disp: bytes}, t.bases[a])
}

func (t *avx2) exchange(a, b recipe.Array) { build.XCHGQ(t.bases[a], t.bases[b]) }

func (t *avx2) end() {
	build.DECQ(t.count)
	build.JNZ(avo.LabelRef("round"))
	build.VZEROUPPER()
	build.RET()
}

func (t *avx2) memory(p recipe.Place) avo.Mem {
	return avo.Mem{Base: t.bases[p.Array], Disp: t.breadth() * vectorBytes * p.Index}
}

func (t *avx2) load(from recipe.Place, to register)     { build.VMOVDQU(t.memory(from), ymm[to]) }
func (t *avx2) loadWide(from recipe.Place, to register) { build.VPMOVSXWD(t.memory(from), ymm[to]) }
func (t *avx2) store(from register, to recipe.Place)    { build.VMOVDQU(ymm[from], t.memory(to)) }

var avx2Ops = map[recipe.Op]func(...avo.Op){
	recipe.Add: build.VPADDW, recipe.Sub: build.VPSUBW, recipe.AddSat: build.VPADDSW, recipe.SubSat: build.VPSUBSW,
	recipe.Max: build.VPMAXSW, recipe.Min: build.VPMINSW, recipe.MinUnsigned: build.VPMINUW,
	recipe.MulLow: build.VPMULLW, recipe.MulHigh: build.VPMULHUW, recipe.MulRound: build.VPMULHRSW,
	recipe.Shuffle: build.VPSHUFB, recipe.MulPairs: build.VPMADDWD,
	recipe.AddWide: build.VPADDD, recipe.MaxWide: build.VPMAXSD, recipe.GreaterWide: build.VPCMPGTD,
	recipe.And:    func(o ...avo.Op) { build.VPAND(o[0], o[1], o[2]) },
	recipe.AndNot: func(o ...avo.Op) { build.VPANDN(o[0], o[1], o[2]) },
	recipe.Whole:  func(o ...avo.Op) { build.VPSRAW(avo.U8(recipe.FractionBits), o[1], o[2]) },
	recipe.Swap:   func(o ...avo.Op) { build.VPERM2I128(avo.U8(1), o[0], o[1], o[2]) },
}

func (t *avx2) compute(op recipe.Op, a register, b operand, result register) {
	var second avo.Op = ymm[b.register]
	if b.place != nil {
		second = t.memory(*b.place)
	}
	avx2Ops[op](second, ymm[a], ymm[result])
}

func (t *avx2) part(index int) avo.Mem {
	at := build.GP64()
	build.MOVL(avo.Mem{Base: t.bases[parts], Disp: 4 * index}, at.As32())
	return avo.Mem{Base: t.records, Index: at, Scale: 2}
}

func (t *avx2) loadPart(index int, to register, high bool) {
	if high {
		build.VINSERTI128(avo.U8(1), t.part(index), ymm[to], ymm[to])
	} else {
		build.VMOVDQU(t.part(index), ymm[to].AsX())
	}
}

func (t *avx2) storePart(from register, high bool, index int) {
	if high {
		build.VEXTRACTI128(avo.U8(1), ymm[from], t.part(index))
	} else {
		build.VMOVDQU(ymm[from].AsX(), t.part(index))
	}
}

func (*avx2) zip(log int, upper bool, a, b, result register) {
	emit := [...]func(...avo.Op){build.VPUNPCKLWD, build.VPUNPCKLDQ, build.VPUNPCKLQDQ}
	if upper {
		emit = [...]func(...avo.Op){build.VPUNPCKHWD, build.VPUNPCKHDQ, build.VPUNPCKHQDQ}
	}
	emit[log](ymm[b], ymm[a], ymm[result])
}
