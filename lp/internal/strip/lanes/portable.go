package lanes

import (
	"unsafe"

	"kreski/lp/internal/strip/lanes/recipe"
)

type (
	vector = recipe.Vector
	// A wide is a vector read as 32-bit integers.
	wide = [recipe.Lanes / 2]int32
)

func asWide(v *vector) *wide { return (*wide)(unsafe.Pointer(v)) }

// interpret runs a program without any help from the processor, with a vector of
// scratch for each instruction.
func interpret(p *recipe.Program, at arrays, count int, scratch []vector) {
	for round := range count {
		for i := 1; i < len(p.Code); i++ {
			in := &p.Code[i]
			place := func() unsafe.Pointer {
				return unsafe.Add(unsafe.Pointer(at[in.At.Array]), 2*recipe.Lanes*(round*p.Strides[in.At.Array]+in.At.Index))
			}
			switch in.Op {
			case recipe.Load:
				scratch[i] = *(*vector)(place())
			case recipe.Store:
				*(*vector)(place()) = scratch[in.A]
			case recipe.LoadWide:
				for lane, v := range (*[recipe.Lanes / 2]int16)(place()) {
					asWide(&scratch[i])[lane] = int32(v)
				}
			default:
				compute(in.Op, &scratch[i], &scratch[in.A], &scratch[in.B])
			}
		}
		if p.Alternate {
			at[recipe.From], at[recipe.To] = at[recipe.To], at[recipe.From]
		}
	}
}

func saturate(v int32) int16 { return int16(max(-1<<15, min(1<<15-1, v))) }

// compute has a loop for each operation, as a choice inside the loop is several times slower.
func compute(op recipe.Op, r, a, b *vector) {
	const half = recipe.Lanes / 2
	switch op {
	case recipe.Add:
		for i := range r {
			r[i] = a[i] + b[i]
		}
	case recipe.Sub:
		for i := range r {
			r[i] = a[i] - b[i]
		}
	case recipe.AddSat:
		for i := range r {
			r[i] = saturate(int32(a[i]) + int32(b[i]))
		}
	case recipe.SubSat:
		for i := range r {
			r[i] = saturate(int32(a[i]) - int32(b[i]))
		}
	case recipe.Max:
		for i := range r {
			r[i] = max(a[i], b[i])
		}
	case recipe.Min:
		for i := range r {
			r[i] = min(a[i], b[i])
		}
	case recipe.MinUnsigned:
		for i := range r {
			r[i] = int16(min(uint16(a[i]), uint16(b[i])))
		}
	case recipe.MulLow:
		for i := range r {
			r[i] = a[i] * b[i]
		}
	case recipe.MulHigh:
		for i := range r {
			r[i] = int16(uint32(uint16(a[i])) * uint32(uint16(b[i])) >> 16)
		}
	case recipe.MulRound:
		for i := range r {
			r[i] = int16((int32(a[i])*int32(b[i]) + 1<<14) >> 15)
		}
	case recipe.And:
		for i := range r {
			r[i] = a[i] & b[i]
		}
	case recipe.AndNot:
		for i := range r {
			r[i] = b[i] &^ a[i]
		}
	case recipe.Whole:
		for i := range r {
			r[i] = a[i] >> recipe.FractionBits
		}
	case recipe.Shuffle:
		for i := range r {
			r[i] = a[i&half+int(b[i]/2)&(half-1)] &^ (b[i] >> 15)
		}
	case recipe.Swap:
		for i := range r {
			r[i] = a[i^half]
		}
	case recipe.MulPairs:
		for i := range half {
			asWide(r)[i] = int32(a[2*i])*int32(b[2*i]) + int32(a[2*i+1])*int32(b[2*i+1])
		}
	default:
		computeWide(op, asWide(r), asWide(a), asWide(b))
	}
}

func computeWide(op recipe.Op, r, a, b *wide) {
	switch op {
	case recipe.AddWide:
		for i := range r {
			r[i] = a[i] + b[i]
		}
	case recipe.MaxWide:
		for i := range r {
			r[i] = max(a[i], b[i])
		}
	case recipe.GreaterWide:
		for i := range r {
			r[i] = int32((int64(b[i]) - int64(a[i])) >> 63)
		}
	}
}

// eachPart visits each lane's part of a record, for each track of each step.
func eachPart(rows []vector, records []recipe.Record, steps []Step, visit func(slots []vector, lane int, part []int16)) {
	const size = len(recipe.Record{})
	for i := range steps {
		row := rows[i*recipe.RowSlots:][:recipe.RowSlots]
		for t, slots := range [...][]vector{row[:recipe.A], row[recipe.A:]} {
			for lane, at := range steps[i][t] {
				visit(slots, lane, records[int(at)/size][int(at)%size:])
			}
		}
	}
}

func gatherPortable(rows []vector, records []recipe.Record, steps []Step) {
	eachPart(rows, records, steps, func(slots []vector, lane int, part []int16) {
		for slot := range slots {
			slots[slot][lane] = part[slot]
		}
	})
}

func scatterPortable(rows []vector, records []recipe.Record, steps []Step) {
	eachPart(rows, records, steps, func(slots []vector, lane int, part []int16) {
		for slot := range slots {
			part[slot] = slots[slot][lane]
		}
	})
}
