package strips

import (
	"context"
	"math"

	"kreski/certificates"
)

// The constants of the descent were fitted on the hardest boxes; see docs/prover.md.
const (
	// Each step is this factor times the smoothing width. Much more diverges.
	lambdaStep = 0.004
	muStep     = 0.3
	// fittedHeight is the height of box up to which the steps hold as they are.
	fittedHeight = 32
	// The smoothing width falls between these fractions of a line's worth, 1 + lambda.
	firstSmoothing = 0.065
	lastSmoothing  = 0.0012
	// A case gets this many iterations, or twice that without a guess to start from.
	iterations = 120
	// stretch is the iterations between two looks at the bound.
	stretch = 10
)

var offsetSteps = [classes]float32{dots: 0.08, straightPairs: 0.28, diagonalPairs: 0.24, lines: 0.0375, jumps: 1}

// Schedule is a run of iterations over which the smoothing width, in lines, falls geometrically.
type Schedule struct {
	Iterations            int
	FirstWidth, LastWidth float64
}

// Descend iterates until the bound is below goal, and returns the last bound.
func (s *Solver) Descend(ctx context.Context, plan Schedule, goal float64) float64 {
	return s.descend(ctx, plan, func() float64 { return 1 }, func(bounds []float64) bool { return bounds[len(bounds)-1] < goal })
}

// descend takes the plan's widths in the given unit, and stops early once the
// bounds so far, one a stretch, are enough.
func (s *Solver) descend(ctx context.Context, plan Schedule, unit func() float64, enough func(bounds []float64) bool) float64 {
	width, decay := plan.FirstWidth, math.Pow(plan.LastWidth/plan.FirstWidth, 1/float64(plan.Iterations))
	s.rescale(float32(width * unit()))
	bounds := []float64{s.Bound()}
	for i := 0.0; int(i) < plan.Iterations && !enough(bounds) && ctx.Err() == nil; {
		for range stretch {
			width *= decay
			s.Iterate(float32(min(0.995, i/(i+1.8))), float32(width*unit()))
			i++
		}
		bounds = append(bounds, s.Bound())
	}
	return bounds[len(bounds)-1]
}

// worth is what a line earns before its dots are paid for. All shares grow with it.
func (s *Solver) worth() float64 { return 1 + min(float64(s.lambda.ahead), 1000) }

// Goal is what a pass asks of a leaf.
type Goal struct {
	// Bound must be met. Aim, which is no higher, is met if that comes cheap: it
	// saves later passes from re-opening the leaf.
	Bound, Aim int
}

// Close tries to close the loaded case. It returns a leaf whose offsets are whole
// steps from previous, with its exact bound; or else no leaf, and about the
// bound that it came to, which is above the goal.
func (s *Solver) Close(ctx context.Context, goal Goal, previous []int32) (certificates.Leaf, int) {
	ceiling, aim := float64(goal.Bound+1), float64(goal.Aim+1)
	// A little room below the ceiling lets the leaf be rounded coarsely, and so be small.
	spare := min(0.3, s.worth()/80)
	plan := Schedule{iterations, firstSmoothing, lastSmoothing}
	if s.cold {
		plan.Iterations *= 2
	}
	bound := s.descend(ctx, plan, s.worth, func(bounds []float64) bool {
		n := len(bounds) - 1
		if n == 0 {
			return bounds[0] < aim-spare || bounds[0] < ceiling-spare && !s.cold
		}
		// What is still to be gained is a few times the last stretch's gain.
		gain := bounds[n-1] - bounds[n]
		if bounds[n] < ceiling-spare {
			return bounds[n] < aim-spare || bounds[n]-5*gain > aim
		}
		return 4*n*stretch >= 3*plan.Iterations && bounds[n]-3*gain > ceiling
	})
	if bound >= ceiling-spare && !s.splittable() {
		bound = s.Descend(ctx, Schedule{5000, 2, 0.002}, ceiling-spare)
	}
	room := len(s.byClass[dots])
	switch {
	case bound < aim-spare:
		return s.Round(previous, aim)
	case bound < ceiling-spare/4:
		return s.Round(previous, min(ceiling, bound+1+(ceiling-bound)/8))
	case room <= goal.Bound:
		return certificates.Leaf{Path: s.Path}, room
	}
	return certificates.Leaf{}, max(goal.Bound+1, int(min(bound+spare/2, float64(room))))
}
