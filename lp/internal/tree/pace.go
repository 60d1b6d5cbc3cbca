package tree

import (
	"math"
	"time"

	"kreski/model"
)

// A pace picks the goal of each pass from what the earlier ones cost. The cost
// grows about exponentially as the goal falls, at a rate that has to be learnt.
type pace struct {
	claim model.Claim
	// last is how long the last pass took, drop how far it lowered the bound, and
	// solved how many cases it took.
	last   time.Duration
	drop   int
	solved int64
	// rate is the logarithm of the growth in cost for each line. Zero is unknown.
	rate float64
}

// typical is near the bound at which the hardest boxes start to need large trees.
func typical(claim model.Claim) int {
	b := claim.Budget
	if claim.Variant.Touching() {
		return b*b*27/100 + b
	}
	return b * 3
}

// first is the goal of the first pass, which should need next to no splits.
func (p *pace) first() int { return typical(p.claim) * 3 / 2 }

func (p *pace) observe(took time.Duration, drop int, solved int64) {
	if p.solved > 0 && drop > 0 {
		// A short step re-solves the old leaves and adds few, which hides the growth.
		if rate := math.Log(float64(solved)/float64(p.solved)) / float64(drop); 2*drop >= p.drop {
			p.rate = max(rate, p.rate)
		}
	}
	p.last, p.drop, p.solved = took, drop, solved
}

// next is the goal after bound: for a pass that costs growth times the last, but
// fits in the time left.
func (p *pace) next(bound int, growth float64, left time.Duration) int {
	if p.last > 0 {
		// Either take all that fits now, or leave enough for a bigger pass to follow.
		if fits := 0.8 * float64(left) / float64(p.last); fits < 2.5*growth {
			growth = fits
		}
	}
	// While few boxes need splits, the cost says little: close in on the typical bound.
	step := max(float64(bound-typical(p.claim))/2, float64(bound)/30)
	if p.rate > 0 {
		step = min(step, math.Log(growth)/p.rate)
	}
	return bound - max(1, int(step))
}
