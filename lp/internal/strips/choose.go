package strips

import (
	"math"
	"slices"

	"kreski/model"
)

func (s *Solver) splittable() bool { return slices.Contains(s.marks, open) }

// Choose picks the point to split the loaded case on, by the expected values at the
// last iteration. It reports false if every point is fixed.
func (s *Solver) Choose() (model.Point, bool) {
	best, bestScore := int32(-1), math.Inf(-1)
	for _, f := range s.byClass[dots] {
		if s.grid[f.place] != open {
			continue
		}
		if score := s.score(int(f.place)); best < 0 || score > bestScore {
			best, bestScore = f.place, score
		}
	}
	return s.point(best), best >= 0
}

// expected is the expected value of the feature of one kind at a place.
func (s *Solver) expected(place, kind int) float64 {
	ref := s.atPoint[place*pointKinds+kind]
	if !ref.present {
		return 0
	}
	return float64(s.means[s.featureStart[ref.class]+int(ref.index)])
}

// score rates a point as a split.
func (s *Solver) score(place int) float64 {
	p := s.expected(place, dotKind)
	// While the case is symmetric, take a point that is nearly sure to be a dot. The
	// side without it then closes soon, and the other gains a whole orbit.
	if len(s.symmetries) > 1 {
		return -math.Abs(p - 0.93)
	}
	if p < 0.25 || p > 0.9 {
		return -10 - math.Abs(p-0.6)
	}
	// A least-squares fit to the gains of some 3,000 trial splits. It likes a point in
	// doubt whose neighbours are likely dots and go with it, and at which lines end.
	score := 0.8*p - 0.95*p*p
	for d := range model.Directions {
		unit := s.unit(d)
		for _, side := range [...]struct{ neighbour, pair int }{{place - unit, place - unit}, {place + unit, place}} {
			q := s.expected(side.neighbour, dotKind)
			covariance := (p+q-s.expected(side.pair, pairKind+int(d)))/2 - p*q
			score += 0.09*q + 0.24*covariance*covariance/(p*(1-p))
		}
		score += 0.12 * (s.expected(place, lineKind+int(d)) + s.expected(place-4*unit, lineKind+int(d)))
	}
	return score
}
