package main

import (
	"fmt"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"kreski/lp/internal/kernel/shape"
)

func function(name, parameters string) {
	build.TEXT(name, build.NOSPLIT, fmt.Sprintf("func(%s)", parameters))
	build.Pragma("noescape")
}

func parameter(name string) reg.Register { return build.Load(build.Param(name), build.GP64()) }

func slice(name array) reg.Register {
	return build.Load(build.Param(string(name)).Base(), build.GP64())
}

// repeat runs body count times. The count must be positive.
func repeat(label string, count reg.Register, body func()) {
	build.Label(label)
	body()
	build.DECQ(count)
	build.JNZ(operand.LabelRef(label))
}

func finish() {
	build.VZEROUPPER()
	build.RET()
}

func (s isa) walkBases(arrays ...array) map[array]reg.Register {
	bases := map[array]reg.Register{work: slice(work), from: build.GP64(), to: build.GP64()}
	for _, a := range arrays {
		bases[a] = slice(a)
	}
	build.LEAQ(s.at(bases[work], shape.From), bases[from])
	build.LEAQ(s.at(bases[work], shape.To), bases[to])
	return bases
}

// forward emits a walk along a group of strips, one to a lane.
func (s isa) forward(name string, states []state, step, end *block) {
	function(name+s.name, forwardParameters)
	bases := s.walkBases(weights, masks, tape)
	s.emit(fill(from, states, shape.Zero, shape.Impossible), bases)
	repeat("step", parameter("steps"), func() {
		s.emit(step, bases)
		build.XCHGQ(bases[from], bases[to])
		s.advance(bases[weights], shape.Slots)
		s.advance(bases[masks], shape.Masks)
		s.advance(bases[tape], shape.Tape)
	})
	s.emit(end, bases)
	finish()
}

// backward emits the pass that retraces a smooth walk from its end.
func (s isa) backward(name string, states []state, step, end *block) {
	function(name+s.name, backwardParameters)
	// Flows shrink along a walk, and some processors are very slow on denormals.
	const flushToZero = 0x8040
	saved, changed, control := build.AllocLocal(4), build.AllocLocal(4), build.GP32()
	build.VSTMXCSR(saved)
	build.MOVL(saved, control)
	build.ORL(operand.U32(flushToZero), control)
	build.MOVL(control, changed)
	build.VLDMXCSR(changed)

	bases := s.walkBases(gradients, tape)
	steps, offset := parameter("steps"), build.GP64()
	build.IMUL3Q(operand.U32(s.bytes(shape.Slots)), steps, offset)
	build.ADDQ(offset, bases[gradients])
	build.IMUL3Q(operand.U32(s.bytes(shape.Tape)), steps, offset)
	build.ADDQ(offset, bases[tape])
	s.emit(fill(from, states, shape.Zero, shape.Zero), bases)
	s.emit(end, bases)
	repeat("step", steps, func() {
		build.XCHGQ(bases[from], bases[to])
		s.advance(bases[gradients], -shape.Slots)
		s.advance(bases[tape], -shape.Tape)
		s.emit(step, bases)
	})
	build.VLDMXCSR(saved)
	finish()
}
