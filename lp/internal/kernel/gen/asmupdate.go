package main

import (
	"fmt"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"kreski/lp/internal/kernel/shape"
)

// The functions here are the vector forms of those in ../portable.go.

// move emits a gather or a scatter of the first slots of each row. Plain loads and
// stores beat the gather instructions, which many processors run as microcode.
func (s isa) move(name string, slots int, scatter bool) {
	function(fmt.Sprint(name, slots, s.name), "rows, shares []float32, index []int32, count int")
	rows, shares, index := slice("rows"), slice("shares"), slice("index")
	zero := s.registers[0]
	build.VXORPS(zero, zero, zero)
	repeat("row", parameter("count"), func() {
		slot, both, low, v := build.GP64(), build.GP64(), build.GP64(), build.GP32()
		build.MOVQ(operand.U32(slots), slot)
		repeat("slot", slot, func() {
			for lane := 0; lane < s.lanes; lane += 2 {
				build.MOVQ(operand.Mem{Base: index, Disp: 4 * lane}, both)
				build.MOVL(both.As32(), low.As32())
				build.SHRQ(operand.U8(32), both)
				for i, at := range []reg.Register{low, both} {
					source, target := operand.Mem{Base: shares, Index: at, Scale: 4}, operand.Mem{Base: rows, Disp: 4 * (lane + i)}
					if scatter {
						source, target = target, source
					}
					build.MOVL(source, v)
					build.MOVL(v, target)
				}
			}
			s.advance(rows, 1)
			s.advance(index, 1)
		})
		for skipped := range shape.Slots - slots {
			build.VMOVUPS(zero, s.at(rows, skipped))
		}
		s.advance(rows, shape.Slots-slots)
		s.advance(index, shape.Slots-slots)
	})
	finish()
}

func (s isa) update(strips int) {
	function(fmt.Sprint("update", strips, s.name), "state, shares, means, work []float32, blocks int")
	state, shares, means := slice("state"), slice("shares"), slice("means")
	constants := slice(work)
	g := s.registers[:strips]
	mean, rate, last, next, total := s.registers[8], s.registers[9], s.registers[10], s.registers[11], s.registers[12]
	build.VXORPS(total, total, total)
	build.VMOVUPS(s.at(constants, shape.Step), rate)
	repeat("block", parameter("blocks"), func() {
		for k := range strips {
			build.VMOVUPS(s.at(shares, k), g[k])
		}
		build.VADDPS(g[0], g[1], mean)
		for _, gradient := range g[2:] {
			build.VADDPS(gradient, mean, mean)
		}
		build.VMULPS(s.at(constants, shape.Fraction), mean, mean)
		build.VMOVUPS(mean, s.at(means, 0))
		build.VADDPS(mean, total, total)
		build.VXORPS(last, last, last)
		for k, v := range g[:strips-1] {
			point, ahead := s.at(state, 2*k), s.at(state, 2*k+1)
			build.VSUBPS(mean, v, next)
			build.VFNMADD213PS(ahead, rate, next)
			build.VSUBPS(point, next, v)
			build.VMOVUPS(next, point)
			build.VFMADD132PS(s.at(constants, shape.Momentum), next, v)
			build.VMOVUPS(v, ahead)
			build.VMULPS(s.at(constants, shape.Scale), v, v)
			build.VMOVUPS(v, s.at(shares, k))
			build.VSUBPS(v, last, last)
		}
		build.VMOVUPS(last, s.at(shares, strips-1))
		s.advance(state, 2*(strips-1))
		s.advance(shares, strips)
		s.advance(means, 1)
	})
	build.VMOVUPS(total, s.at(constants, shape.Result))
	finish()
}
