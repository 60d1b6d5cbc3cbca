package kernel

import "kreski/lp/internal/kernel/shape"

func portable() Kernel {
	return Kernel{
		Name: "portable", Lanes: 1,
		Touching:       Walks{longest5TPortable, smooth5TPortable, retrace5TPortable},
		Disjoint:       Walks{longest5DPortable, smooth5DPortable, retrace5DPortable},
		GatherStraight: gatherPortable, GatherDiagonal: gatherPortable,
		Update: [9]Update{2: updatePortable(2), 4: updatePortable(4), 5: updatePortable(5), 8: updatePortable(8)},
	}
}

// gatherPortable skips no slot: the index of an unused one leads to a zero.
func gatherPortable(weights, shares []float32, index []int32, rows int) {
	for i, at := range index[:rows*shape.Slots] {
		weights[i] = shares[at]
	}
}

func updatePortable(n int) Update {
	return func(state, shares, means, rates, gradients, work []float32, index []int32, blocks int) {
		momentum, scale := work[shape.Momentum], work[shape.Scale]
		var total float32
		for f := range blocks {
			at, point, out := index[f*n:][:n], state[f*2*(n-1):][:2*(n-1)], shares[f*n:][:n]
			var mean, last float32
			for _, i := range at {
				mean += gradients[i]
			}
			mean *= work[shape.Fraction]
			means[f] = mean
			total += mean
			rate := rates[f] * work[shape.Step]
			for k, i := range at[:n-1] {
				next := point[2*k+1] - rate*(gradients[i]-mean)
				ahead := next + momentum*(next-point[2*k])
				point[2*k], point[2*k+1] = next, ahead
				out[k] = ahead * scale
				last -= out[k]
			}
			out[n-1] = last
		}
		work[shape.Result] = total
	}
}
