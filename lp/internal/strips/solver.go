package strips

import (
	"slices"

	"kreski/certificates"
	"kreski/lp/internal/kernel"
	"kreski/lp/internal/kernel/shape"
	"kreski/model"
)

// Guess is a leaf's numbers before rounding, in lines: a place to start from. It
// suits every case of its box, and never changes once it is made.
type Guess struct {
	Lambda  float32
	Mu      []float32
	Offsets []float32
}

// GuessFrom starts from a leaf's numbers. It is nil for a leaf that has none.
func GuessFrom(leaf certificates.Leaf) *Guess {
	if leaf.Step == 0 {
		return nil
	}
	unscale := func(numbers []int32) []float32 {
		values, factor := make([]float32, len(numbers)), 1/float32(leaf.Scale)
		for i, n := range numbers {
			values[i] = float32(n) * factor
		}
		return values
	}
	g := &Guess{Lambda: float32(leaf.Lambda) / float32(leaf.Scale), Mu: unscale(leaf.Mu), Offsets: unscale(leaf.Offsets)}
	for i, mu := range leaf.Mu {
		if mu == prohibitive {
			g.Mu[i] = 0
		}
	}
	return g
}

// A multiplier is one non-negative coordinate of the accelerated descent.
type multiplier struct{ point, ahead float32 }

func (m *multiplier) move(step, momentum float32) {
	next := max(0, m.ahead-step)
	m.point, m.ahead = next, max(0, next+momentum*(next-m.point))
}

// Solver lowers the bound of one case at a time. It is for one goroutine, and
// keeps its memory from case to case.
type Solver struct {
	layout
	kernel kernel.Kernel
	walker kernel.Walks
	claim  model.Claim
	start  *Guess
	cold   bool // there was no guess

	lambda     multiplier
	mu         []multiplier
	state      []float32 // each offset's point and look-ahead point, as kernel.Update has them
	stateStart [classes + 1]int
	// shares holds the look-ahead offsets, and the jumps' part of mu, times scale.
	shares []float32
	scale  float32
	means  []float32 // by feature: its expected value, averaged over its strips

	weights, tape, work []float32
	rounding

	// Cases counts the cases loaded, and Iterations the gradient steps taken in them.
	Cases, Iterations int64
}

// NewSolver returns a solver for the claim's variant and budget.
func NewSolver(claim model.Claim, k kernel.Kernel) *Solver {
	s := &Solver{layout: layout{lanes: k.Lanes}, kernel: k, walker: k.Touching, claim: claim, work: k.NewWork()}
	if !claim.Variant.Touching() {
		s.walker = k.Disjoint
	}
	return s
}

// Load turns to a case, starting from a guess, or from an even division if it is nil.
func (s *Solver) Load(c Case, g *Guess) {
	s.arrange(c)
	s.Cases++
	s.cold = g == nil
	if g == nil || len(g.Offsets) != s.offsets || len(g.Mu) != len(s.atTrack) {
		g = &Guess{Lambda: firstLambda(s.claim), Mu: make([]float32, len(s.atTrack)), Offsets: make([]float32, s.offsets)}
	}
	for cl := range classes {
		s.stateStart[cl+1] = s.stateStart[cl] + s.blocks(cl)*s.lanes*2*(seenBy[cl]-1)
	}
	longest := s.groups[0].steps + 1
	s.weights = alignedZeros(s.weights, longest*shape.Slots*s.lanes)
	s.tape = alignedZeros(s.tape, longest*shape.Tape*s.lanes)
	s.state = alignedZeros(s.state, s.stateStart[classes])
	s.shares = alignedZeros(s.shares, s.shareStart[classes])
	s.means = alignedZeros(s.means, s.featureStart[classes])
	s.shares[neverShare], s.start = shape.Never, g
	s.lambda, s.mu = multiplier{g.Lambda, g.Lambda}, s.mu[:0]
	for i, mu := range g.Mu {
		if !s.muPinned(i) || len(s.across[i]) == 0 {
			mu = 0
		}
		s.mu = append(s.mu, multiplier{mu, mu})
	}
	for cl := range classes {
		for index, f := range s.byClass[cl] {
			state := s.stateOf(cl, index)
			for k, offset := range g.Offsets[f.offset:][:seenBy[cl]-1] {
				state[2*k*s.lanes], state[(2*k+1)*s.lanes] = offset, offset
			}
		}
	}
	s.rescale(1)
}

// firstLambda is near what a unit of budget is worth in the hardest cases.
func firstLambda(claim model.Claim) float32 {
	if claim.Variant.Touching() {
		return 0.6 * float32(claim.Budget)
	}
	return 3.5
}

// stateOf starts at a feature's first point. Its look-ahead point is s.lanes further, and so on.
func (s *Solver) stateOf(cl class, index int) []float32 {
	return s.state[s.stateStart[cl]+s.spread(index, 0, 2*(seenBy[cl]-1)):]
}

// Guess returns the current numbers.
func (s *Solver) Guess() *Guess {
	g := &Guess{Lambda: s.lambda.ahead, Offsets: slices.Clone(s.start.Offsets)}
	for _, mu := range s.mu {
		g.Mu = append(g.Mu, mu.ahead)
	}
	for cl := range classes {
		for index, f := range s.byClass[cl] {
			state := s.stateOf(cl, index)
			for k := range seenBy[cl] - 1 {
				g.Offsets[int(f.offset)+k] = state[(2*k+1)*s.lanes]
			}
		}
	}
	return g
}

func (s *Solver) moves(g group) kernel.Moves {
	if g.diagonal {
		return s.kernel.Diagonal
	}
	return s.kernel.Straight
}

// weigh fills in the weights of a group, and returns its masks.
func (s *Solver) weigh(g group) []float32 {
	s.moves(g).Gather(s.weights, s.shares, s.shareOf[g.row*shape.Slots*s.lanes:], g.steps+1)
	return s.masks[g.row*shape.Masks*s.lanes:]
}

// Bound is the case's bound by the current numbers, in floating point. It is
// hugely negative if some strip has no path.
func (s *Solver) Bound() float64 {
	total := 0.0
	for _, g := range s.groups {
		s.walker.Longest(s.weights, s.weigh(g), s.tape, s.work, g.steps)
		total += s.kernel.Total(s.work)
	}
	return total/float64(s.scale) + float64(s.lambda.ahead)*float64(s.claim.Budget)
}

// rescale sets the width, in lines, over which maxima are rounded off. It also
// drops the momentum.
func (s *Solver) rescale(width float32) {
	s.update([classes]float32{}, 0, width)
	s.addMultipliers()
}

// Iterate takes one gradient step, and sets the smoothing width of the next.
func (s *Solver) Iterate(momentum, nextWidth float32) {
	s.Iterations++
	for _, g := range s.groups {
		s.walker.Smooth(s.weights, s.weigh(g), s.tape, s.work, g.steps)
		// Each share is read once, so its gradient can take its place.
		s.walker.Retrace(s.weights, s.tape, s.work, g.steps)
		s.moves(g).Scatter(s.weights, s.shares, s.shareOf[g.row*shape.Slots*s.lanes:], g.steps+1)
		s.shares[zeroShare], s.shares[neverShare] = 0, shape.Never
	}
	width := 1 / (4 * s.scale)
	var steps [classes]float32
	for cl, step := range offsetSteps {
		steps[cl] = step * width
	}
	// Dots and lines come and go together along a strip, so long strips need shorter steps.
	damping := min(1, fittedHeight/float32(s.Height))
	steps[dots] *= damping
	steps[lines] *= damping
	totals := s.update(steps, momentum, nextWidth)
	slack := float32(s.claim.Budget) - totals[dots] + totals[lines]
	s.lambda.move(damping*lambdaStep*width*slack, momentum)

	means := s.means[s.featureStart[jumps]:]
	for i, f := range s.byClass[jumps][s.pinches:] {
		empty, mu := means[s.pinches+i], &s.mu[f.place]
		if empty == 0 && *mu == (multiplier{}) || !s.muPinned(int(f.place)) {
			continue
		}
		slack := -empty
		for _, pinch := range s.across[f.place] {
			slack += means[pinch]
		}
		mu.move(muStep*width*slack, momentum)
	}
	s.addMultipliers()
}

// update moves the offsets, and returns each class's expected number of features.
func (s *Solver) update(steps [classes]float32, momentum, nextWidth float32) (totals [classes]float32) {
	s.scale = 1 / (4 * nextWidth)
	s.kernel.Set(s.work, shape.Momentum, momentum)
	s.kernel.Set(s.work, shape.Scale, s.scale)
	for cl := range classes {
		if s.blocks(cl) == 0 {
			continue
		}
		s.kernel.Set(s.work, shape.Step, steps[cl])
		s.kernel.Set(s.work, shape.Fraction, 1/float32(seenBy[cl]))
		share, feature := s.shareStart[cl], s.featureStart[cl]
		s.kernel.Update[seenBy[cl]](s.state[s.stateStart[cl]:], s.shares[share:], s.means[feature:], s.work, s.blocks(cl))
		totals[cl] = float32(s.kernel.Total(s.work))
	}
	return totals
}

// addMultipliers gives the shares their even part of each coefficient.
func (s *Solver) addMultipliers() {
	s.kernel.Set(s.work, shape.DotBase, -s.lambda.ahead/8*s.scale)
	s.kernel.Set(s.work, shape.LineBase, (1+s.lambda.ahead)/2*s.scale)
	shares, lanes := s.shares[s.shareStart[jumps]:], s.lanes
	add := func(index int32, half float32) {
		first := 2*int(index) - int(index)&(lanes-1)
		shares[first] += half
		shares[first+lanes] += half
	}
	for i, mu := range s.mu {
		if half := mu.ahead * s.scale / 2; half > 0 {
			add(s.atTrack[i].index, -half)
			for _, pinch := range s.across[i] {
				add(pinch, half)
			}
		}
	}
}
