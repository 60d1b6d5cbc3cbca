package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"kreski/lp/internal/lanes/recipe"
)

// The functions here are the vector forms of those in ../portable.go. A point's
// slots for one strip lie side by side, so eight lanes' worth is a square to
// transpose, and no number is moved by itself.

const (
	moveParameters = "rows, records *int16, parts *int32, count int"
	half           = recipe.Lanes / 2
)

// transpose turns the square in each half of the first eight registers, and leaves its
// first n rows in the other eight.
func transpose(n int) []reg.VecPhysical {
	first, second := registers[:half], registers[half:]
	zip := func(low, high func(...operand.Op), i int, a, b, result reg.VecPhysical) {
		if i%2 == 1 {
			low = high
		}
		low(b, a, result)
	}
	for i := range half {
		zip(build.VPUNPCKLWD, build.VPUNPCKHWD, i, first[i&^1], first[i|1], second[i])
	}
	for i := range half {
		if from := i&4 + i%4/2; i%4*2 < n {
			zip(build.VPUNPCKLDQ, build.VPUNPCKHDQ, i, second[from], second[from+2], first[i])
		}
	}
	for i := range n {
		zip(build.VPUNPCKLQDQ, build.VPUNPCKHQDQ, i, first[i/2], first[i/2+4], second[i])
	}
	return second[:n]
}

// move emits a function that handles each track of each row. It tells body where a lane's part is.
func move(name string, body func(row operand.Mem, slots int, part func(lane int) operand.Mem)) {
	function(name, moveParameters)
	rows, records, parts := parameter("rows"), parameter("records"), parameter("parts")
	loop(func() {
		for t, track := range [...]struct{ first, slots int }{{recipe.B, recipe.PartSlots}, {recipe.A, recipe.SlotsOfA}} {
			body(vectorAt(rows, track.first), track.slots, func(lane int) operand.Mem {
				at := build.GP64()
				build.MOVL(operand.Mem{Base: parts, Disp: 4 * (t*recipe.Lanes + lane)}, at.As32())
				return operand.Mem{Base: records, Index: at, Scale: 2}
			})
		}
		build.LEAQ(vectorAt(rows, recipe.RowSlots), rows)
		build.ADDQ(operand.U32(4*2*recipe.Lanes), parts)
	})
}

func gather() {
	move("gatherAVX2", func(row operand.Mem, slots int, part func(int) operand.Mem) {
		for lane, v := range registers[:half] {
			build.VMOVDQU(part(lane), v.AsX())
			build.VINSERTI128(operand.U8(1), part(lane+half), v, v)
		}
		for slot, v := range transpose(slots) {
			build.VMOVDQU(v, row.Offset(vectorBytes*slot))
		}
	})
}

func scatter() {
	move("scatterAVX2", func(row operand.Mem, slots int, part func(int) operand.Mem) {
		// The slots that a track lacks get whatever is in the registers. Nothing reads them.
		for slot, v := range registers[:slots] {
			build.VMOVDQU(row.Offset(vectorBytes*slot), v)
		}
		for lane, v := range transpose(half) {
			build.VMOVDQU(v.AsX(), part(lane))
			build.VEXTRACTI128(operand.U8(1), v, part(lane+half))
		}
	})
}
