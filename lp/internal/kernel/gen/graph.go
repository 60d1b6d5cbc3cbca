package main

// An array is one of a kernel's arguments.
type array string

const (
	weights   array = "weights"
	masks     array = "masks"
	tape      array = "tape"
	gradients array = "gradients"
	work      array = "work"
	from      array = "from" // the states before a step
	to        array = "to"   // and after it
)

// A place is one vector of an array.
type place struct {
	array array
	index int
}

type op int

const (
	opLoad op = iota
	opStore
	opAdd
	opSub
	opMul
	opMax
	opClamp  // a, kept within -1/4..1/4
	opMulAdd // a*b + c
	opMulSub // c - a*b
)

// A value is the result of an instruction, by its number from 1. none is an exact zero.
type value int

const none value = 0

type instruction struct {
	op      op
	a, b, c value
	at      place
}

// A block is straight-line code on vectors, in single-assignment form.
type block struct {
	code  []instruction
	known map[instruction]value
}

func newBlock() *block {
	return &block{code: make([]instruction, 1), known: map[instruction]value{}}
}

// emit appends an instruction, unless the block has already computed the same.
func (b *block) emit(in instruction) value {
	if v, ok := b.known[in]; ok {
		return v
	}
	b.code = append(b.code, in)
	b.known[in] = value(len(b.code) - 1)
	return b.known[in]
}

func (b *block) load(a array, index int) value {
	return b.emit(instruction{op: opLoad, at: place{a, index}})
}

func (b *block) store(at place, v value) { b.emit(instruction{op: opStore, a: v, at: at}) }

func (b *block) do(o op, x, y value) value { return b.emit(instruction{op: o, a: x, b: y}) }

func (b *block) fused(o op, x, y, z value) value {
	return b.emit(instruction{op: o, a: x, b: y, c: z})
}

func (b *block) add(x, y value) value {
	if x == none || y == none {
		return x + y
	}
	return b.do(opAdd, x, y)
}

func (in instruction) operands() []value {
	var used []value
	for _, v := range []value{in.a, in.b, in.c} {
		if v != none {
			used = append(used, v)
		}
	}
	return used
}
