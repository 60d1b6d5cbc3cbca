package main

import "kreski/lp/internal/kernel/shape"

// A source is one state of a track, or the better of two that go on alike.
type source []int

// A state of one track. States 0 and 1 are always "no dot yet" and "no dot here".
type state struct {
	sources []source
	line    bool // entering it earns a line
}

const (
	noDotYet = iota
	noDot
	free // a dot at which a line may start
	second
	third
	fourth
	fifth
)

// The automata of docs/proof.md, with sources grouped to need the fewest maxima.
var automata = []struct {
	name   string
	states []state
}{
	{"5T", []state{
		{sources: []source{{noDotYet}}},
		{sources: []source{{noDot}, {free}}},
		{sources: []source{{noDotYet, noDot}, {free, fourth}}},
		{sources: []source{{free}}, line: true},
		{sources: []source{{second}}},
		{sources: []source{{third}}},
	}},
	{"5D", []state{
		{sources: []source{{noDotYet}}},
		{sources: []source{{noDot}, {free, fifth}}},
		{sources: []source{{noDotYet, noDot}, {free, fifth}}},
		{sources: []source{{free}}, line: true},
		{sources: []source{{second}}},
		{sources: []source{{third}}},
		{sources: []source{{fourth}}},
	}},
}

// A recurrence is a block of loads, sums, maxima and stores. Its smooth form and
// its gradient are derived from it.
type recurrence struct {
	*block
	states []state
}

// best is the best path so far whose tracks are in a and b.
func (r recurrence) best(a, b source) value {
	switch {
	case len(b) == 2:
		return r.do(opMax, r.best(a, b[:1]), r.best(a, b[1:]))
	case len(a) == 2:
		return r.do(opMax, r.best(a[:1], b), r.best(a[1:], b))
	}
	return r.load(from, a[0]*len(r.states)+b[0])
}

func (r recurrence) weightIf(earned bool, slot int) value {
	if !earned {
		return none
	}
	return r.load(weights, slot)
}

// earned is the weight of a step, given where the dots were and where they are now.
func (r recurrence) earned(wasA, wasB, a, b bool) value {
	point := func(track int, dot bool) value {
		if dot {
			return r.add(r.load(weights, shape.DotA+track), r.load(work, shape.DotBase))
		}
		return r.load(masks, track)
	}
	sum := r.add(r.add(point(0, a), point(1, b)), r.weightIf(a != b, shape.Rung))
	sum = r.add(sum, r.add(r.weightIf(wasA != a, shape.AlongA), r.weightIf(wasA != b, shape.CrossAB)))
	sum = r.add(sum, r.add(r.weightIf(wasB != b, shape.AlongB), r.weightIf(wasB != a, shape.CrossBA)))
	sum = r.add(sum, r.weightIf(wasA && b && !wasB && !a, shape.PinchAB))
	return r.add(sum, r.weightIf(wasB && a && !wasA && !b, shape.PinchBA))
}

func (r recurrence) better(x, y value) value {
	if x == none {
		return y
	}
	return r.do(opMax, x, y)
}

// stepRecurrence takes the best paths one step along a strip.
func stepRecurrence(states []state) *block {
	r := recurrence{newBlock(), states}
	for a, stateA := range states {
		for b, stateB := range states {
			result := none
			for _, sourceA := range stateA.sources {
				row := none
				for _, sourceB := range stateB.sources {
					weight := r.earned(sourceA[0] >= free, sourceB[0] >= free, a >= free, b >= free)
					row = r.better(row, r.add(r.best(sourceA, sourceB), weight))
				}
				result = r.better(result, row)
			}
			for track, s := range []state{stateA, stateB} {
				if s.line {
					result = r.add(result, r.add(r.load(weights, shape.LineA+track), r.load(work, shape.LineBase)))
				}
			}
			r.store(place{to, a*len(states) + b}, result)
		}
	}
	return r.block
}

// endRecurrence picks the best way to end a walk.
func endRecurrence(states []state) *block {
	r := recurrence{newBlock(), states}
	ending := func(a, b int) value {
		v := r.add(r.best(source{a}, source{b}), r.weightIf(a == noDotYet, shape.EmptyA))
		return r.add(v, r.weightIf(b == noDotYet, shape.EmptyB))
	}
	both := r.add(ending(noDotYet, noDotYet), r.load(masks, 0))
	result := r.better(r.better(both, ending(noDotYet, noDot)), r.better(ending(noDot, noDotYet), ending(noDot, noDot)))
	r.store(place{work, shape.Result}, result)
	return r.block
}

// fill sets the first state to one constant of the work array, and the rest to another.
func fill(a array, states []state, first, rest int) *block {
	b := newBlock()
	b.store(place{a, 0}, b.load(work, first))
	for i := 1; i < len(states)*len(states); i++ {
		b.store(place{a, i}, b.load(work, rest))
	}
	return b
}
