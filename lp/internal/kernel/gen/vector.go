package main

import (
	"slices"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"kreski/lp/internal/kernel/shape"
)

// An isa is an instruction set that kernels are generated for.
type isa struct {
	name      string
	lanes     int
	registers []reg.VecPhysical
}

func instructionSets() []isa {
	sets := []isa{{name: "AVX2", lanes: 8}, {name: "AVX512", lanes: 16}}
	for _, r := range reg.Vector.Registers() {
		switch vector := r.(reg.VecPhysical); {
		case r.Size() == 32 && r.PhysicalIndex() < 16:
			sets[0].registers = append(sets[0].registers, vector)
		case r.Size() == 64:
			sets[1].registers = append(sets[1].registers, vector)
		}
	}
	return sets
}

func (s isa) wide() bool { return s.lanes == 16 }

func (s isa) bytes(vectors int) int { return 4 * s.lanes * vectors }

func (s isa) at(base reg.Register, index int) operand.Mem {
	return operand.Mem{Base: base, Disp: s.bytes(index)}
}

func (s isa) advance(base reg.Register, vectors int) { build.LEAQ(s.at(base, vectors), base) }

// An allocator emits one block. A step has more live values than there are
// registers, and avo does not spill, so it evicts the value that is needed latest.
type allocator struct {
	isa
	bases  map[array]reg.Register
	uses   [][]int // the instructions still to come that read each value
	holds  []value // by register
	home   map[value]place
	spills int
}

func (s isa) emit(b *block, bases map[array]reg.Register) {
	a := allocator{isa: s, bases: bases, uses: make([][]int, len(b.code)), holds: make([]value, len(s.registers)), home: map[value]place{}}
	for i, in := range b.code {
		for _, v := range in.operands() {
			a.uses[v] = append(a.uses[v], i)
		}
	}
	for i := 1; i < len(b.code); i++ {
		a.instruction(value(i), b.code[i])
	}
}

func (a *allocator) memory(p place) operand.Mem { return a.at(a.bases[p.array], p.index) }

func (a *allocator) resident(v value) bool { return slices.Contains(a.holds, v) }

// claim frees a register for v, sparing the values in keep.
func (a *allocator) claim(v value, keep ...value) reg.VecPhysical {
	victim := slices.Index(a.holds, none)
	if victim < 0 {
		for r, held := range a.holds {
			if !slices.Contains(keep, held) && (victim < 0 || a.uses[held][0] > a.uses[a.holds[victim]][0]) {
				victim = r
			}
		}
		if _, saved := a.home[a.holds[victim]]; !saved {
			slot := place{work, shape.Spill + a.spills}
			if a.spills++; slot.index >= shape.Work {
				panic("the work array is too short")
			}
			a.home[a.holds[victim]] = slot
			build.VMOVUPS(a.registers[victim], a.memory(slot))
		}
	}
	a.holds[victim] = v
	return a.registers[victim]
}

// register returns a register that holds v, loading it if need be.
func (a *allocator) register(v value, keep ...value) reg.VecPhysical {
	if r := slices.Index(a.holds, v); r >= 0 {
		return a.registers[r]
	}
	r := a.claim(v, keep...)
	build.VMOVUPS(a.memory(a.home[v]), r)
	return r
}

// operand returns v where it is, unless it is read often enough to deserve a register.
func (a *allocator) operand(v value, keep ...value) operand.Op {
	if !a.resident(v) && len(a.uses[v]) < 12 {
		return a.memory(a.home[v])
	}
	return a.register(v, keep...)
}

// release notes that the instruction has read its operands, and frees those that are dead.
func (a *allocator) release(operands ...value) {
	for _, v := range operands {
		a.uses[v] = a.uses[v][1:]
		if r := slices.Index(a.holds, v); r >= 0 && len(a.uses[v]) == 0 {
			a.holds[r] = none
		}
	}
}

func (a *allocator) instruction(v value, in instruction) {
	switch in.op {
	case opLoad:
		a.home[v] = in.at
	case opStore:
		build.VMOVUPS(a.register(in.a), a.memory(in.at))
		a.release(in.a)
	case opClamp:
		x := a.register(in.a)
		a.release(in.a)
		a.clamp(x, a.claim(v, in.a))
	case opMulAdd, opMulSub:
		a.fused(v, in)
	default:
		if in.op != opSub && !a.resident(in.a) {
			in.a, in.b = in.b, in.a
		}
		x := a.register(in.a, in.b)
		y := a.operand(in.b, in.a)
		a.release(in.a, in.b)
		map[op]func(...operand.Op){opAdd: build.VADDPS, opSub: build.VSUBPS, opMul: build.VMULPS, opMax: build.VMAXPS}[in.op](y, x, a.claim(v, in.a, in.b))
	}
}

func (a *allocator) clamp(x, result reg.VecPhysical) {
	quarter := a.memory(place{work, shape.Quarter})
	if a.wide() {
		const smallerSizeWithFirstSign = 2
		build.VRANGEPS(operand.U8(smallerSizeWithFirstSign), quarter, x, result)
		return
	}
	build.VMINPS(quarter, x, result)
	build.VMAXPS(a.memory(place{work, shape.MinusQuarter}), result, result)
}

// fused emits a multiply-add, which overwrites one of its operands.
func (a *allocator) fused(v value, in instruction) {
	intoSum, intoFactor := build.VFMADD231PS, build.VFMADD213PS
	if in.op == opMulSub {
		intoSum, intoFactor = build.VFNMADD231PS, build.VFNMADD213PS
	}
	x := a.register(in.a, in.b, in.c)
	if in.a == in.b && len(a.uses[in.a]) == 2 {
		intoFactor(a.operand(in.c, in.a), x, x)
		a.release(in.a, in.b, in.c)
		a.holds[slices.Index(a.registers, x)] = v
		return
	}
	y := a.operand(in.b, in.a, in.c)
	var result reg.VecPhysical
	if r := slices.Index(a.holds, in.c); r >= 0 && len(a.uses[in.c]) == 1 {
		result, a.holds[r] = a.registers[r], v
	} else {
		result = a.claim(v, in.a, in.b, in.c)
		build.VMOVUPS(a.operand(in.c, in.a, in.b, v), result)
	}
	intoSum(y, x, result)
	a.release(in.a, in.b, in.c)
}
