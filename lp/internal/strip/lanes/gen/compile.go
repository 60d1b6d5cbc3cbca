package main

import (
	"slices"

	"kreski/lp/internal/strip/lanes/recipe"
)

func compile(t target, p *recipe.Program) {
	a := allocator{target: t, uses: make([][]int, len(p.Code)), holds: make([]recipe.Value, t.registers()), home: map[recipe.Value]recipe.Place{}}
	order := schedule(p)
	for i, at := range order {
		for _, v := range p.Code[at].Operands() {
			a.uses[v] = append(a.uses[v], i)
		}
	}
	t.beginProgram(named(p.Name, t))
	for _, v := range order {
		a.instruction(v, p.Code[v])
	}
	for i, stride := range p.Strides {
		if stride != 0 {
			t.advance(recipe.Array(i), stride*t.breadth()*vectorBytes)
		}
	}
	if p.Alternate {
		t.exchange(recipe.From, recipe.To)
	}
	t.end()
}

// An allocator emits one program. A step has more live values than there are
// registers, so it evicts the value that is needed latest.
type allocator struct {
	target
	uses   [][]int        // the instructions still to come that read each value
	holds  []recipe.Value // by register; 0 is free
	home   map[recipe.Value]recipe.Place
	spills int
}

func (a *allocator) resident(v recipe.Value) bool { return slices.Contains(a.holds, v) }

// take frees a register for v, sparing the values in keep.
func (a *allocator) take(v recipe.Value, keep ...recipe.Value) register {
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
			a.store(register(victim), slot)
		}
	}
	if len(a.uses[v]) > 0 {
		a.holds[victim] = v
	} else {
		a.holds[victim] = 0
	}
	return register(victim)
}

// register returns a register that holds v, loading it if need be.
func (a *allocator) register(v recipe.Value, keep ...recipe.Value) register {
	if r := slices.Index(a.holds, v); r >= 0 {
		return register(r)
	}
	r := a.take(v, keep...)
	a.load(a.home[v], r)
	return r
}

// operand returns v where it is, unless it is read often enough to deserve a register.
func (a *allocator) operand(v recipe.Value, keep ...recipe.Value) operand {
	if a.readsMemory() && !a.resident(v) && len(a.uses[v]) < 8 {
		return operand{place: new(a.home[v])}
	}
	return operand{register: a.register(v, keep...)}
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

var ordered = []recipe.Op{recipe.Sub, recipe.SubSat, recipe.AndNot, recipe.Shuffle, recipe.GreaterWide, recipe.Firsts, recipe.Seconds}

func (a *allocator) instruction(v recipe.Value, in recipe.Instruction) {
	switch in.Op {
	case recipe.Load:
		a.home[v] = in.At
	case recipe.LoadWide:
		a.loadWide(in.At, a.take(v))
	case recipe.Store:
		a.store(a.register(in.A), in.At)
		a.release(in)
	case recipe.Whole, recipe.Swap:
		x := a.register(in.A)
		a.release(in)
		a.compute(in.Op, x, operand{register: x}, a.take(v, in.A))
	default:
		if !slices.Contains(ordered, in.Op) && !a.resident(in.A) {
			in.A, in.B = in.B, in.A
		}
		x := a.register(in.A, in.B)
		y := a.operand(in.B, in.A)
		a.release(in)
		a.compute(in.Op, x, y, a.take(v, in.A, in.B))
	}
}
