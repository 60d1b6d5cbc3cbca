package main

import (
	"fmt"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"kreski/lp/internal/kernel/shape"
)

// The functions here are the vector forms of those in ../portable.go.

// lookUp loads source[index] for a vector of indices. It uses the last two registers.
func (s isa) lookUp(source reg.Register, indices operand.Mem, result reg.VecPhysical) {
	index, mask := s.registers[15], s.registers[14]
	build.VMOVUPS(indices, index)
	build.VXORPS(result, result, result)
	address := operand.Mem{Base: source, Index: index, Scale: 4}
	if s.wide() {
		build.KXNORW(reg.K0, reg.K0, reg.K1)
		build.VGATHERDPS(address, reg.K1, result)
		return
	}
	build.VPCMPEQD(mask, mask, mask)
	build.VGATHERDPS(mask, address, result)
}

func (s isa) gather(slots int) {
	function(fmt.Sprint("gather", slots, s.name), "weights, shares []float32, index []int32, rows int")
	out, shares, index := slice(weights), slice("shares"), slice("index")
	zero := s.registers[13]
	build.VXORPS(zero, zero, zero)
	repeat("row", parameter("rows"), func() {
		for slot := range shape.Slots {
			v := zero
			if slot < slots {
				v = s.registers[slot]
				s.lookUp(shares, s.at(index, slot), v)
			}
			build.VMOVUPS(v, s.at(out, slot))
		}
		s.advance(out, shape.Slots)
		s.advance(index, shape.Slots)
	})
	finish()
}

func (s isa) update(strips int) {
	function(fmt.Sprint("update", strips, s.name), "state, shares, means, rates, gradients, work []float32, index []int32, blocks int")
	state, shares, means, rates := slice("state"), slice("shares"), slice("means"), slice("rates")
	source, constants, index := slice(gradients), slice(work), slice("index")
	g := s.registers[:strips]
	mean, rate, last, next, total := s.registers[8], s.registers[9], s.registers[10], s.registers[11], s.registers[12]
	build.VXORPS(total, total, total)
	repeat("block", parameter("blocks"), func() {
		for k := range strips {
			s.lookUp(source, s.at(index, k), g[k])
		}
		build.VADDPS(g[0], g[1], mean)
		for _, gradient := range g[2:] {
			build.VADDPS(gradient, mean, mean)
		}
		build.VMULPS(s.at(constants, shape.Fraction), mean, mean)
		build.VMOVUPS(mean, s.at(means, 0))
		build.VADDPS(mean, total, total)
		build.VMOVUPS(s.at(rates, 0), rate)
		build.VMULPS(s.at(constants, shape.Step), rate, rate)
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
		s.advance(index, strips)
		s.advance(means, 1)
		s.advance(rates, 1)
	})
	build.VMOVUPS(total, s.at(constants, shape.Result))
	finish()
}
