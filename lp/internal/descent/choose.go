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
	n := 1
	if !c.Symmetric() && gap > T.TrialGap {
		n = int(min(T.Trials, 2+T.TrialRamp*(gap/T.TrialGap-1)))
	}
	points := s.candidates(c, n)
	best, least := points[0], math.Inf(1)
	for _, p := range points {
		if len(points) == 1 {
			break
		}
		// A tree grows about exponentially with the gap.
		size, sides := 0.0, c.Split(p)
		for _, side := range sides {
			if size < least {
				s.Load(side, g)
				size += math.Exp(T.TrialRate * s.trial(bound) / gap)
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
	width := T.TrialFirst * T.Worth
	decay := math.Pow(T.TrialLast/T.TrialFirst, 1/T.TrialIterations)
	for i := range int(T.TrialIterations) {
		s.iterate(float64(i)/(float64(i)+T.Ramp), width, decay, bound)
		width *= decay
	}
	s.Cases--
	return float64(s.look(false)-s.ceiling(bound)) / T.Worth
}

// candidates lists the n open points with the best scores.
func (s *Solver) candidates(c cases.Case, n int) (points []model.Point) {
	if T.ChooseWidth > T.LastWidth {
		s.walk(T.ChooseWidth * T.Worth)
	}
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

// score rates a point as a split.
func (s *Solver) score(c cases.Case, place int) float64 {
	p := s.dots[place]
	// While the case is symmetric, take a point that is nearly sure to be a dot. The
	// side without it then closes soon, and the other gains a whole orbit.
	if c.Symmetric() {
		return -math.Abs(p - T.SymmetricP)
	}
	if p < 0.1 || p > 0.95 {
		return -10 - math.Abs(p-0.6)
	}
	score := -T.Curve*(p-T.BestP)*(p-T.BestP) - T.Kink*math.Abs(p-T.BestP)
	for d, step := range s.forward {
		for _, side := range [...]struct{ neighbour, pair int }{{place - step, place}, {place + step, place + step}} {
			q := s.dots[side.neighbour]
			score += T.Neighbours*(q-p) + T.Doubt*q*(1-q)
			far := s.dots[2*side.neighbour-place]
			score += T.Far*(far-p) + T.FarDoubt*far*(1-far)
			if s.grid[side.neighbour] == certificates.Open {
				covariance := (p+q-s.at(side.pair, recipe.Pairs+recipe.Kind(d)))/2 - p*q
				score += T.Covariance * covariance * covariance / (p * (1 - p))
			}
		}
		for k := -3; k <= 1; k++ {
			line := s.at(place+k*step, recipe.Lines+recipe.Kind(d))
			score += T.Through*line/p + T.Spread*line*line/(p*p)
		}
		score += T.Ends / p * (s.at(place+step, recipe.Lines+recipe.Kind(d)) + s.at(place-3*step, recipe.Lines+recipe.Kind(d)))
	}
	if s.Priced() {
		score += T.Price * float64(s.Weights[s.recordAt[place]][recipe.Cost]) / T.Worth
	}
	return score
}
