package kernel

import "kreski/lp/internal/kernel/shape"

func portable() Kernel {
	return Kernel{
		Name: "portable", Lanes: 1,
		Touching: Walks{longest5TPortable, smooth5TPortable, retrace5TPortable},
		Disjoint: Walks{longest5DPortable, smooth5DPortable, retrace5DPortable},
		Straight: Moves{gatherPortable, scatterPortable},
		Diagonal: Moves{gatherPortable, scatterPortable},
		Update:   [9]Update{2: updatePortable(2), 4: updatePortable(4), 5: updatePortable(5), 8: updatePortable(8)},
	}
}

// gatherPortable skips no slot: the index of an unused one leads to a zero.
func gatherPortable(rows, shares []float32, index []int32, count int) {
	for i, at := range index[:count*shape.Slots] {
		rows[i] = shares[at]
	}
}

func scatterPortable(rows, shares []float32, index []int32, count int) {
	for i, at := range index[:count*shape.Slots] {
		shares[at] = rows[i]
	}
}

func updatePortable(n int) Update {
	return func(state, shares, means, work []float32, blocks int) {
		rate, momentum, scale := work[shape.Step], work[shape.Momentum], work[shape.Scale]
		var total float32
		for f := range blocks {
			point, out := state[f*2*(n-1):][:2*(n-1)], shares[f*n:][:n]
			var mean, last float32
			for _, gradient := range out {
				mean += gradient
			}
			mean *= work[shape.Fraction]
			means[f] = mean
			total += mean
			for k, gradient := range out[:n-1] {
				next := point[2*k+1] - rate*(gradient-mean)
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
