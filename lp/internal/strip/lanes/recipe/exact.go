package recipe

// The exact passes are wide. They take half the kernel's lanes at a time: the half
// at which their rows start.

func (g *graph) exactWeight(p *Program, n node) Value {
	load := func(slot int) Value { return p.emit(Instruction{Op: LoadWide, At: Place{rows, slot}}) }
	weight, never := load(n.index), p.constant(WideNever)
	high := func() Value { return p.do(GreaterWide, weight, p.constant(WideFixed)) }
	low := func() Value { return p.do(And, p.do(GreaterWide, p.constant(WideMinusFixed), weight), never) }
	switch slot := n.index % PartSlots; {
	case n.kind == gapNode:
		return p.do(And, high(), never)
	case g.end || slot == Line:
		return p.do(AddWide, weight, low())
	case slot == Dot:
		return p.do(AddWide, p.do(AndNot, high(), weight), low())
	case n.index == A+Cross:
		return p.do(AddWide, weight, load(B+LateCross-RowSlots))
	}
	return weight
}

// longest reads the states in From, and leaves the next ones straight after them.
func (g *graph) longest() *Program {
	p := newProgram("longest" + g.name)
	p.Strides[rows], p.Strides[From] = RowSlots, g.strips()
	values := make([]Value, len(g.nodes))
	for i, n := range g.nodes {
		switch n.kind {
		case stateNode:
			values[i] = p.load(From, n.index)
		case weightNode, gapNode:
			values[i] = g.exactWeight(p, n)
		case sumNode:
			values[i] = p.do(AddWide, values[n.a], values[n.b])
		case maxNode:
			values[i] = p.do(MaxWide, values[n.a], values[n.b])
		case resultNode:
			p.store(From, g.strips()+n.index, values[n.a])
		}
	}
	return p
}

// complete takes the best ways to finish a walk back over one step. Its tape is the
// states that longest left after that step.
func (g *graph) complete() *Program {
	p := newProgram("complete" + g.name)
	p.Strides[rows], p.Strides[tape], p.Strides[outcomes], p.Alternate = -RowSlots, -g.strips(), -Outcomes, true
	if !g.end {
		g.storeOutcomes(p)
	}
	var weight func(i int) Value
	weight = func(i int) Value {
		if n := g.nodes[i]; n.kind == sumNode {
			return p.do(AddWide, weight(n.a), weight(n.b))
		}
		return g.exactWeight(p, g.nodes[i])
	}
	rest, path := make([]Value, len(g.nodes)), g.below(stateNode)
	for i := len(g.nodes) - 1; i > 0; i-- {
		switch n := g.nodes[i]; {
		case n.kind == resultNode:
			rest[n.a] = p.join(MaxWide, rest[n.a], p.load(From, n.index))
		case n.kind == sumNode && path[i]:
			rest[n.a] = p.join(MaxWide, rest[n.a], p.do(AddWide, rest[i], weight(n.b)))
		case n.kind == maxNode:
			rest[n.a], rest[n.b] = p.join(MaxWide, rest[n.a], rest[i]), p.join(MaxWide, rest[n.b], rest[i])
		case n.kind == stateNode:
			p.store(To, n.index, rest[i])
		}
	}
	for state := range g.strips() {
		if !g.reads(state) {
			p.store(To, state, p.constant(WideNever))
		}
	}
	return p
}

func (g *graph) storeOutcomes(p *Program) {
	var best [2][2]Value // by whether A has a dot, and B
	for state := range g.strips() {
		a, b := min(1, state/len(g.states)/g.free), min(1, state%len(g.states)/g.free)
		best[a][b] = p.join(MaxWide, best[a][b], p.do(AddWide, p.load(From, state), p.load(tape, state)))
	}
	for dot := range 2 {
		p.store(outcomes, dot, p.do(MaxWide, best[0][dot], best[1][dot]))
		p.store(outcomes, 2+dot, p.do(MaxWide, best[dot][0], best[dot][1]))
	}
}
