package descent

import (
	"context"
	"math"

	"kreski/lp/internal/strip/lanes/recipe"
)

// ceiling is the least total that does not close the case.
func (s *Solver) ceiling(bound int) int64 { return int64(s.scale()) * int64(bound+1) }

// descend iterates until the case closes with a little to spare, or looks as if it will
// not. It returns the total less the ceiling, and the gap.
func (s *Solver) descend(ctx context.Context, task Task) (excess int64, gap float64) {
	c := s.coolingFor(task.Gap)
	for {
		s.cool(&c, stretch, task.Bound)
		if excess = s.look(false) - s.ceiling(task.Bound); excess < -spare || c.done == 1 || ctx.Err() != nil {
			return excess, float64(excess) / fullWorth
		}
		if c.iterations < c.patience {
			continue
		}
		if gap = s.forecast(c, excess, task.Bound); gap > s.doubt*(1-c.done) {
			return excess, gap
		}
		// The narrower the margin, the more it takes to close the case.
		c.length = s.lengthFor(s.perGap * gap)
	}
}

// Try returns the gap as a short descent sees it, and writes nothing.
func (s *Solver) Try(bound int) float64 {
	c := cooling{first: s.firstWidth, length: s.lengthFor(s.perGap)}
	s.cool(&c, trialIterations, bound)
	return s.forecast(c, s.look(false)-s.ceiling(bound), bound)
}

// Descend takes so many steps towards closing the case at a bound, without stopping
// early. It returns the bound that the numbers then give, exactly.
func (s *Solver) Descend(iterations, bound int) float64 {
	for c := (cooling{first: coldWidth, length: float64(iterations)}); c.done < 1; {
		// Rounding wears the sums away over a long descent.
		const mostAtOnce = 200
		s.Load(s.Case, s.Guess())
		s.lastWidth, c.iterations = s.lastWidth/2, 0
		s.cool(&c, mostAtOnce, bound)
	}
	if s.table = s.newTable(); !s.round(s.newTable(), 1) {
		return math.Inf(1)
	}
	return float64(s.exactTotal(false)) / float64(s.scale())
}

// A cooling is how far a descent has come from its first smoothing width to the last.
type cooling struct {
	// done is from 0 to 1, and length is the iterations that the whole way takes at the present pace.
	first, done, length float64
	// patience is the least number of iterations after which it may give up.
	iterations, patience int
}

func (s *Solver) coolingFor(above float64) cooling {
	if s.cold {
		return cooling{first: coldWidth, length: s.lengthFor(0), patience: coldPatience}
	}
	// Cases with a wide gap are few, and their blends choose the splits that matter most.
	return cooling{
		patience: 2*stretch + int(stretch*max(0, min(4, above-1.5))),
		first:    s.firstWidth * math.Exp(s.nearWidth*min(0, above-0.6)),
		length:   s.lengthFor(s.perGapAbove * (min(1, above) - 0.5)),
	}
}

// lengthFor is the usual length and that part of it more, within limits.
func (s *Solver) lengthFor(more float64) float64 {
	length := s.iterations * max(shortest, min(longest, 1+more))
	if s.cold {
		length *= coldLength
	}
	return length
}

// cool takes up to n iterations. The width lingers near its first, where the numbers travel
// far, and the steps shorten a little faster than it falls.
func (s *Solver) cool(c *cooling, n, bound int) {
	for ; n > 0 && c.done < 1; n-- {
		width := fullWorth * c.first * math.Pow(s.lastWidth/c.first, math.Pow(c.done, s.linger))
		c.done = min(1, c.done+1/c.length+1e-9)
		s.iterate(float64(c.iterations)/(float64(c.iterations)+drag), width, width*math.Pow(lastStep, c.done), bound)
		c.iterations++
	}
}

// forecast is the gap that the rest of a cooling should leave. Smoothing puts the longest
// paths above that, and the blend of paths, once its strips agree, below it.
func (s *Solver) forecast(c cooling, excess int64, bound int) float64 {
	high, low := float64(excess), float64(s.blend()-s.ceiling(bound))
	part := lean + (1-lean)*math.Pow(c.done, 4)
	return (low+part*(high-low))/fullWorth - (1-c.done)*(s.lateGain+earlyGain/float64(c.iterations))
}

// blend is the total of the last walk's paths, each by its chance.
func (s *Solver) blend() int64 {
	s.Work += s.cost / 3
	var earned int64
	for _, d := range s.diagonals {
		for i, end := range [...]int{recipe.EmptyB, recipe.EmptyA} {
			at := s.endings[d.direction][d.track+i]
			earned += int64(s.groups[at.group].End[end][at.lane]) * int64(s.groups[at.group].Empty[end][at.lane])
		}
	}
	// A pinch earns the half of its diagonal's multiplier.
	for _, pinch := range s.pinches {
		earned += int64(s.Weights[pinch.record][pinch.slot]) * int64(s.Gradients[pinch.record][pinch.slot])
	}
	return s.machine.Earned(&s.Points) + earned/recipe.Certain + s.unspent()
}
