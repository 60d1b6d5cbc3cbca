package main

import "kreski/lp/internal/kernel/shape"

// smooth rounds off every maximum of a recurrence, and records each on the tape.
//
// With u = clamp(b-a) + 1/4, the smooth maximum is max(b, a + u*u). It is exact
// when a and b are 1/4 or more apart, and its slope in b is 2u.
func smooth(exact *block) *block {
	b := newBlock()
	image := make([]value, len(exact.code))
	recorded := 0
	for v := 1; v < len(exact.code); v++ {
		in := exact.code[v]
		in.a, in.b = image[in.a], image[in.b]
		if in.op != opMax {
			image[v] = b.emit(in)
			continue
		}
		u := b.add(b.do(opClamp, b.do(opSub, in.b, in.a), none), b.load(work, shape.Quarter))
		b.store(place{tape, recorded}, u)
		recorded++
		image[v] = b.do(opMax, b.fused(opMulAdd, u, u, in.a), in.b)
	}
	if recorded > shape.Tape {
		panic("the tape is too short")
	}
	return b
}

// reverse differentiates the smooth form of a recurrence. It sends the flow
// through the states after a step back to the states before it and to the weights.
func reverse(exact *block) *block {
	b := newBlock()
	flow := make([]value, len(exact.code))
	recorded := 0
	for _, in := range exact.code {
		if in.op == opMax {
			recorded++
		}
	}
	needed := carriesFlow(exact)
	send := func(v, amount value) {
		if needed[v] {
			flow[v] = b.add(flow[v], amount)
		}
	}
	for v := len(exact.code) - 1; v > 0; v-- {
		switch in := exact.code[v]; {
		case in.op == opStore && in.at.array == work:
			send(in.a, b.load(work, shape.One))
		case in.op == opStore:
			send(in.a, b.load(to, in.at.index))
		case in.op == opAdd:
			send(in.a, flow[v])
			send(in.b, flow[v])
		case in.op == opMax:
			recorded--
			half, two := b.do(opMul, flow[v], b.load(tape, recorded)), b.load(work, shape.Two)
			send(in.a, b.fused(opMulSub, half, two, flow[v]))
			if flow[in.b] == none {
				flow[in.b] = b.add(half, half)
			} else {
				flow[in.b] = b.fused(opMulAdd, half, two, flow[in.b])
			}
		case in.at.array == from:
			b.store(in.at, flow[v])
		case in.at.array == weights:
			b.store(place{gradients, in.at.index}, flow[v])
		}
	}
	return b
}

// carriesFlow marks the values that depend on a state or a weight.
func carriesFlow(exact *block) []bool {
	needed := make([]bool, len(exact.code))
	for v, in := range exact.code {
		needed[v] = needed[in.a] || needed[in.b] || in.op == opLoad && (in.at.array == from || in.at.array == weights)
	}
	return needed
}
