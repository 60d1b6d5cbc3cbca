package tree

import (
	"math"
	"time"

	"kreski/model"
)

// A pace picks the goal of each pass from how the earlier ones went. The number
// of leaves grows about exponentially as the bound falls, at a rate that it learns.
type pace struct {
	claim model.Claim
	roots int64
	// The last whole proof.
	bound  int
	leaves int64
	// rate is the logarithm of the growth in leaves for each line, and perCase the
	// time that a case adds to a pass. Zero is unknown.
	rate    float64
	perCase time.Duration
}

// typical is near the bound at which the hardest boxes start to need large trees.
func typical(claim model.Claim) int {
	b := claim.Budget
	if claim.Variant.Touching() {
		return b*b*27/100 + b*3/2
	}
	return b * 7 / 2
}

// first is the goal of the first pass, which should need next to no splits.
func (p *pace) first() int {
	goal := typical(p.claim) * 3 / 2
	if b := p.claim.Budget; p.claim.Variant.Touching() {
		// The roots' bounds grow faster than the typical one.
		goal = max(goal, b*b*min(b, 70)/100)
	}
	return goal
}

// grown counts the leaves that grow with the proof. Most boxes keep their single leaf.
func (p *pace) grown(leaves int64) float64 { return float64(max(leaves-p.roots, 0) + 8) }

// observe takes note of a whole proof, made by a pass that solved so many cases.
func (p *pace) observe(bound int, leaves int64, took time.Duration, solved int64) {
	if drop := p.bound - bound; drop > 0 && leaves > p.leaves {
		// The rate tends to rise, and a short drop measures it badly.
		rate := 1.1 * math.Log(p.grown(leaves)/p.grown(p.leaves)) / float64(drop)
		p.rate = max(rate, 0.8*p.rate)
	}
	if solved > 0 {
		p.perCase = took / time.Duration(solved)
	}
	p.bound, p.leaves = bound, leaves
}

// affordable is the growth in leaves that fits in a time. A pass solves each old
// leaf again, and two cases for each new one.
func (p *pace) affordable(left time.Duration) float64 {
	if p.perCase == 0 {
		return math.Inf(1)
	}
	return (float64(left)/float64(p.perCase)/p.grown(p.leaves) + 1) / 2
}

// next is the goal for a pass that multiplies the leaves by growth, or takes the time left.
func (p *pace) next(growth float64, left time.Duration) int {
	if p.bound > p.first() {
		return p.first()
	}
	// Either leave enough time for a bigger pass to follow, or use it now.
	if fits := 0.85 * p.affordable(left); fits < 2*growth {
		growth = fits
	}
	step := float64(p.bound) / 7
	if p.rate > 0 {
		step = min(step, math.Log(growth)/p.rate)
	} else if p.leaves > 2*p.roots {
		step /= 8 // an adopted proof is already deep, and its rate is not known
	}
	return p.bound - max(1, int(step))
}

// relax raises the goal of a pass that would not finish in time. A pass counts for
// nothing until it is finished, while a leaf may always be lower than it need be.
func (p *pace) relax(goal int, done float64, left time.Duration) int {
	if p.rate == 0 || done >= 1 {
		return goal
	}
	fits := p.affordable(time.Duration(min(0.9*float64(left)/(1-done), math.MaxInt64/2)))
	step := min(math.Log(max(fits, 1))/p.rate, float64(p.bound))
	return max(goal, p.bound-max(1, int(step)))
}
