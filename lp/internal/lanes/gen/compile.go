package main

import (
	"fmt"
	"slices"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"kreski/lp/internal/lanes/recipe"
)

const (
	vectorBytes       = 2 * recipe.Lanes
	programParameters = "arrays *[6]*int16, count int"
)

var registers = []reg.VecPhysical{
	reg.Y0, reg.Y1, reg.Y2, reg.Y3, reg.Y4, reg.Y5, reg.Y6, reg.Y7,
	reg.Y8, reg.Y9, reg.Y10, reg.Y11, reg.Y12, reg.Y13, reg.Y14, reg.Y15,
}

func function(name, parameters string) {
	build.TEXT(name, build.NOSPLIT, fmt.Sprintf("func(%s)", parameters))
}

func parameter(name string) reg.Register { return build.Load(build.Param(name), build.GP64()) }

func vectorAt(base reg.Register, index int) operand.Mem {
	return operand.Mem{Base: base, Disp: vectorBytes * index}
}

// loop runs body as often as the parameter count says, which must be positive, and returns.
func loop(body func()) {
	count := parameter("count")
	build.Label("round")
	body()
	build.DECQ(count)
	build.JNZ(operand.LabelRef("round"))
	build.VZEROUPPER()
	build.RET()
}

func compile(p *recipe.Program) {
	function(p.Name, programParameters)
	a := allocator{uses: make([][]int, len(p.Code)), holds: make([]recipe.Value, len(registers)), home: map[recipe.Value]recipe.Place{}}
	arrays := parameter("arrays")
	for i := range a.bases {
		a.bases[i] = build.GP64()
		build.MOVQ(operand.Mem{Base: arrays, Disp: 8 * i}, a.bases[i])
	}
	for i, in := range p.Code {
		for _, v := range in.Operands() {
			a.uses[v] = append(a.uses[v], i)
		}
	}
	loop(func() {
		for i := 1; i < len(p.Code); i++ {
			a.instruction(recipe.Value(i), p.Code[i])
		}
		for i, stride := range p.Strides {
			if stride != 0 {
				build.LEAQ(vectorAt(a.bases[i], stride), a.bases[i])
			}
		}
		if p.Alternate {
			build.XCHGQ(a.bases[recipe.From], a.bases[recipe.To])
		}
	})
}

// An allocator emits one program. A step has more live values than there are
// registers, and avo does not spill, so it evicts the value that is needed latest.
type allocator struct {
	bases  [recipe.MaxArrays]reg.Register
	uses   [][]int        // the instructions still to come that read each value
	holds  []recipe.Value // by register; 0 is free
	home   map[recipe.Value]recipe.Place
	spills int
}

func (a *allocator) memory(p recipe.Place) operand.Mem { return vectorAt(a.bases[p.Array], p.Index) }

func (a *allocator) resident(v recipe.Value) bool { return slices.Contains(a.holds, v) }

// take frees a register for v, sparing the values in keep.
func (a *allocator) take(v recipe.Value, keep ...recipe.Value) reg.VecPhysical {
	victim := slices.Index(a.holds, 0)
	if victim < 0 {
		for r, held := range a.holds {
			if !slices.Contains(keep, held) && (victim < 0 || a.uses[held][0] > a.uses[a.holds[victim]][0]) {
				victim = r
			}
		}
		if _, saved := a.home[a.holds[victim]]; !saved {
			slot := recipe.Place{Index: recipe.Spill + a.spills}
			if a.spills++; slot.Index >= recipe.Constants {
				panic("there is too little room for spills")
			}
			a.home[a.holds[victim]] = slot
			build.VMOVDQU(registers[victim], a.memory(slot))
		}
	}
	if len(a.uses[v]) > 0 {
		a.holds[victim] = v
	} else {
		a.holds[victim] = 0
	}
	return registers[victim]
}

// register returns a register that holds v, loading it if need be.
func (a *allocator) register(v recipe.Value, keep ...recipe.Value) reg.VecPhysical {
	if r := slices.Index(a.holds, v); r >= 0 {
		return registers[r]
	}
	r := a.take(v, keep...)
	build.VMOVDQU(a.memory(a.home[v]), r)
	return r
}

// operand returns v where it is, unless it is read often enough to deserve a register.
func (a *allocator) operand(v recipe.Value, keep ...recipe.Value) operand.Op {
	if !a.resident(v) && len(a.uses[v]) < 12 {
		return a.memory(a.home[v])
	}
	return a.register(v, keep...)
}

// release notes that the instruction has read its operands, and frees those that are dead.
func (a *allocator) release(in recipe.Instruction) {
	for _, v := range in.Operands() {
		a.uses[v] = a.uses[v][1:]
		if r := slices.Index(a.holds, v); r >= 0 && len(a.uses[v]) == 0 {
			a.holds[r] = 0
		}
	}
}

var binary = map[recipe.Op]struct {
	emit     func(...operand.Op)
	commutes bool
}{
	recipe.Add: {build.VPADDW, true}, recipe.Sub: {build.VPSUBW, false},
	recipe.AddSat: {build.VPADDSW, true}, recipe.SubSat: {build.VPSUBSW, false},
	recipe.Max: {build.VPMAXSW, true}, recipe.Min: {build.VPMINSW, true},
	recipe.MulLow: {build.VPMULLW, true}, recipe.MulHigh: {build.VPMULHW, true}, recipe.MulRound: {build.VPMULHRSW, true},
	recipe.And: {three(build.VPAND), true}, recipe.AndNot: {three(build.VPANDN), false},
	recipe.Shuffle: {build.VPSHUFB, false}, recipe.MulPairs: {build.VPMADDWD, true},
	recipe.AddWide: {build.VPADDD, true}, recipe.MaxWide: {build.VPMAXSD, true}, recipe.GreaterWide: {build.VPCMPGTD, false},
}

func three(emit func(a, b, c operand.Op)) func(...operand.Op) {
	return func(ops ...operand.Op) { emit(ops[0], ops[1], ops[2]) }
}

func (a *allocator) instruction(v recipe.Value, in recipe.Instruction) {
	switch in.Op {
	case recipe.Load:
		a.home[v] = in.At
	case recipe.LoadWide:
		build.VPMOVSXWD(a.memory(in.At), a.take(v))
	case recipe.Store:
		build.VMOVDQU(a.register(in.A), a.memory(in.At))
		a.release(in)
	case recipe.Whole, recipe.Swap:
		x := a.register(in.A)
		a.release(in)
		if result := a.take(v, in.A); in.Op == recipe.Whole {
			build.VPSRAW(operand.U8(recipe.FractionBits), x, result)
		} else {
			build.VPERM2I128(operand.U8(1), x, x, result)
		}
	default:
		op := binary[in.Op]
		if op.commutes && !a.resident(in.A) {
			in.A, in.B = in.B, in.A
		}
		x := a.register(in.A, in.B)
		y := a.operand(in.B, in.A)
		a.release(in)
		op.emit(y, x, a.take(v, in.A, in.B))
	}
}
