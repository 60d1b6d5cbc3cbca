package recipe

// softMax rounds off the maximum of a and b over w each way, and returns minus its slope in b as a
// factor for MulRound. It takes b lifted by w.
//
// With u = b+w-a, held from 0 to 2w, it is max(a, b+w) - u(1 - u/4w), which is exact when a and b are
// w or more apart. The slope is u/2w. Only its negative can reach a whole one in 16 bits, and read
// as unsigned that is the very factor 1 - u/4w.
func (p *Program) softMax(a, lifted Value, width int) (best, slope Value) {
	top := p.do(Max, a, lifted)
	u := p.do(MinUnsigned, p.do(Sub, top, a), p.constant(width+1))
	slope = p.do(MulLow, u, p.constant(width+2))
	return p.do(Sub, top, p.do(MulHigh, slope, u)), slope
}

func (g *graph) smooth() *Program {
	p := newProgram("smooth" + g.name)
	p.Strides[rows], p.Strides[tape], p.Alternate = RowSlots, g.maxima(), true
	// Each step takes off the longest path so far, to stay within 16 bits. A path in
	// the middle of a line is only that line's share above one that is not.
	level := none
	for a := 0; a <= g.free && !g.end; a++ {
		for b := 0; b <= g.free; b++ {
			level = p.join(Max, level, p.load(From, a*len(g.states)+b))
		}
	}
	values, recorded := make([]Value, len(g.nodes)), 0
	for i, n := range g.nodes {
		switch n.kind {
		case stateNode:
			values[i] = p.load(From, n.index)
		case weightNode, gapNode:
			values[i] = g.smoothWeight(p, n, level)
		case sumNode:
			values[i] = p.do(AddSat, values[n.a], values[n.b])
		case maxNode:
			best, slope := p.softMax(values[n.a], values[n.b], WalkWidth)
			p.store(tape, recorded, slope)
			values[i], recorded = best, recorded+1
		case resultNode:
			p.store(To, n.index, values[n.a])
		}
	}
	return p
}

func (g *graph) smoothWeight(p *Program, n node, level Value) Value {
	weight := p.load(rows, n.index)
	if !g.end && n.index == A+Cross {
		weight = p.do(Add, weight, p.load(rows, B+LateCross-RowSlots))
	}
	weight = p.do(MulRound, weight, p.constant(Scale))
	if g.end || n.index%PartSlots != Dot {
		return p.lift(weight, n.lift, WalkWidth)
	}
	// The worse of dot and gap pays the difference, which also gives the marks their meaning.
	earned := p.do(Min, weight, p.constant(Zero))
	if n.kind == gapNode {
		earned = p.do(SubSat, earned, weight)
	}
	if n.index == A+Dot {
		earned = p.do(SubSat, earned, level)
	}
	return p.lift(earned, n.lift, WalkWidth)
}

// lift adds so many widths.
func (p *Program) lift(v Value, by, width int) Value {
	op := AddSat
	if by < 0 {
		op, by = SubSat, -by
	}
	for ; by > 0; by -= 2 {
		v = p.do(op, v, p.constant(width+min(2, by)-1))
	}
	return v
}

// A flow is the part of the paths that goes through a node, or else minus that.
type flow struct {
	Value
	negated bool
}

func (p *Program) addFlows(a, b flow) flow {
	switch {
	case a.Value == none:
		return b
	case a.negated == b.negated:
		return flow{p.do(Add, a.Value, b.Value), a.negated}
	case a.negated:
		a, b = b, a
	}
	return flow{p.do(Sub, a.Value, b.Value), false}
}

func (p *Program) plain(f flow) Value {
	switch {
	case f.Value == none:
		return p.constant(Zero)
	case f.negated:
		return p.do(Sub, p.constant(Zero), f.Value)
	}
	return f.Value
}

// divide parts a flow between the two arguments of a softMax.
func (p *Program) divide(f flow, slope Value) (a, b flow) {
	taken := p.do(MulRound, f.Value, slope)
	return flow{p.do(Add, f.Value, taken), f.negated}, flow{taken, !f.negated}
}

// retrace sends the flow through the states after a step back to the states before
// it, and to the weights, whose row it overwrites.
func (g *graph) retrace() *Program {
	p := newProgram("retrace" + g.name)
	p.Strides[rows], p.Strides[tape], p.Alternate = -RowSlots, -g.maxima(), true
	flows, recorded := make([]flow, len(g.nodes)), g.maxima()
	states, slots := g.below(stateNode), g.below(weightNode)
	send := func(to int, f flow) {
		if states[to] || slots[to] {
			flows[to] = p.addFlows(flows[to], f)
		}
	}
	for i := len(g.nodes) - 1; i > 0; i-- {
		switch n := g.nodes[i]; {
		case n.kind == resultNode:
			send(n.a, flow{Value: p.load(From, n.index)})
		case n.kind == sumNode && flows[i].Value != none:
			send(n.a, flows[i])
			send(n.b, flows[i])
		case n.kind == maxNode:
			recorded--
			a, b := p.divide(flows[i], p.load(tape, recorded))
			send(n.a, a)
			send(n.b, b)
		case n.kind == stateNode:
			p.store(To, n.index, p.plain(flows[i]))
		case n.kind == weightNode:
			g.storeGradient(p, n.index, p.plain(flows[i]))
		}
	}
	for state := range g.strips() {
		if !g.reads(state) {
			p.store(To, state, p.constant(Zero))
		}
	}
	return p
}

func (g *graph) storeGradient(p *Program, slot int, gradient Value) {
	if p.store(rows, slot, gradient); g.end {
		return
	}
	if slot%PartSlots == Dot {
		p.store(rows, slot-Dot+Cost, p.do(MulRound, gradient, p.constant(DotRatio)))
	}
	switch slot {
	case A + Cross:
		p.store(rows, B+LateCross-RowSlots, gradient)
	case A + Dot:
		p.addToTotal(TotalDots, gradient)
	case A + Line:
		p.addToTotal(TotalLines, gradient)
	}
}

func (p *Program) addToTotal(total int, v Value) {
	p.store(constants, total, p.do(AddWide, p.do(MulPairs, v, p.constant(One)), p.constant(total)))
}

// price gives a row's dots their eighth of the price, and its lines their half of
// the greatest price on them. It reads from one row before to three after.
func price() *Program {
	p := newProgram("price")
	p.Strides[rows], p.Strides[tape] = RowSlots, PriceTape
	for t, track := range [...]int{B, A} {
		cost := func(k int) Value { return p.load(rows, (k-1)*RowSlots+track+Cost) }
		greatest := cost(0)
		for k := range 4 {
			var slope Value
			greatest, slope = p.softMax(greatest, p.lift(cost(k+1), 1, PriceWidth), PriceWidth)
			p.store(tape, 4*t+k, slope)
		}
		p.store(rows, track+Line, p.do(AddSat, p.do(MulRound, greatest, p.constant(Half)), p.load(rows, track+Line)))
		p.store(rows, track+Dot, p.do(SubSat, p.load(rows, track+Dot), p.do(MulRound, cost(1), p.constant(Eighth))))
	}
	return p
}

// unprice adds each line's gradient to those of the prices that it was paid.
func unprice() *Program {
	p := newProgram("unprice")
	p.Strides[rows], p.Strides[tape] = RowSlots, PriceTape
	for t, track := range [...]int{B, A} {
		pay := func(k int, f flow) {
			at := (k-1)*RowSlots + track + Cost
			p.store(rows, at, p.plain(p.addFlows(flow{Value: p.load(rows, at)}, f)))
		}
		rest := flow{Value: p.do(MulRound, p.load(rows, track+Line), p.constant(Half))}
		for k := 3; k >= 0; k-- {
			var own flow
			rest, own = p.divide(rest, p.load(tape, 4*t+k))
			pay(k+1, own)
		}
		pay(0, rest)
	}
	return p
}
