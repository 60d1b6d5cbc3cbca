package descent

import (
	"math"
	"slices"

	"kreski/certificates"
	"kreski/lp/internal/cases"
	"kreski/lp/internal/lanes/recipe"
	"kreski/model"
)

// Choose picks the point to split on. The case is the loaded one, or that with some
// points fixed, and has an open point. If it is far from closed, its tree is large
// enough to pay for trying the best few. Another case is loaded after that.
func (s *Solver) Choose(c cases.Case, g *Guess, gap float64, bound int) model.Point {
	if c.Symmetric() || s.trialGap == 0 || gap <= s.trialGap {
		return s.candidates(c, 1)[0]
	}
	const mostTrials = 8
	points := s.candidates(c, int(min(mostTrials, 2+mostTrials*(gap/s.trialGap-1))))
	best, least := points[0], math.Inf(1)
	for _, p := range points {
		// A tree grows about exponentially with the gap.
		const rate = 6
		size := 0.0
		for _, side := range c.Split(p) {
			if size < least {
				s.Load(side, g)
				size += math.Exp(rate * s.trial(bound) / gap)
			}
		}
		if size < least {
			best, least = p, size
		}
	}
	return best
}

// trial is the gap that a short descent leaves.
func (s *Solver) trial(bound int) float64 {
	const iterations = 30
	width, decay := 0.03*fullWorth, math.Pow(1.0/3, 1.0/iterations)
	for i := range iterations {
		s.iterate(momentumAt(i), width, decay, bound)
		width *= decay
	}
	s.Cases--
	return float64(s.look(false)-s.ceiling(bound)) / fullWorth
}

// candidates lists the n open points with the best scores.
func (s *Solver) candidates(c cases.Case, n int) (points []model.Point) {
	s.dots = zeros(s.dots, len(s.grid))
	for r := 1; r < len(s.places); r++ {
		s.dots[s.places[r]] = s.expected(int32(r), recipe.Dots)
	}
	type rated struct {
		cell  int32
		score float64
	}
	var best []rated
	marks := c.AllMarks()
	for _, r := range s.live[recipe.Dots] {
		if marks[s.cells[r]] != certificates.Open {
			continue
		}
		score, rank := s.score(c, int(s.places[r])), len(best)
		for rank > 0 && score > best[rank-1].score {
			rank--
		}
		if rank < n {
			best = slices.Insert(best[:min(len(best), n-1)], rank, rated{s.cells[r], score})
		}
	}
	for _, r := range best {
		points = append(points, s.Point(int(r.cell)))
	}
	return points
}

// at is the expected value of the dot at a place, or of a line that it owns.
func (s *Solver) at(place int, kind recipe.Kind) float64 {
	if r := s.recordAt[place]; r != 0 {
		return s.expected(r, kind)
	}
	return 0
}

// The weights of a split's score. It favours a doubtful point on the rim of the
// drawing, which many lines need and whose neighbours follow it.
const (
	bestChance    = 0.6
	forChance     = 1.2
	forNeighbours = 0.055
	forCovariance = 0.35
	forLines      = 0.08
	forLineEnds   = 0.04
)

// score rates a point as a split.
func (s *Solver) score(c cases.Case, place int) float64 {
	p := s.dots[place]
	// While the case is symmetric, take a point that is nearly sure to be a dot. The
	// side without it then closes soon, and the other gains a whole orbit.
	if c.Symmetric() {
		return -math.Abs(p - 0.93)
	}
	if p < 0.1 || p > 0.95 {
		return -10 - math.Abs(p-bestChance)
	}
	score := -forChance * (p - bestChance) * (p - bestChance)
	for d, step := range s.forward {
		for _, side := range [...]struct{ neighbour, pair int }{{place - step, place}, {place + step, place + step}} {
			q := s.dots[side.neighbour]
			score += forNeighbours * (q - p)
			if s.grid[side.neighbour] == certificates.Open {
				covariance := (p+q-s.at(side.pair, recipe.Pairs+recipe.Kind(d)))/2 - p*q
				score += forCovariance * covariance * covariance / (p * (1 - p))
			}
		}
		for k := -3; k <= 1; k++ {
			score += forLines * s.at(place+k*step, recipe.Lines+recipe.Kind(d)) / p
		}
		score += forLineEnds / p * (s.at(place+step, recipe.Lines+recipe.Kind(d)) + s.at(place-3*step, recipe.Lines+recipe.Kind(d)))
	}
	return score
}
