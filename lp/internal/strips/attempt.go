package strips

import (
	"context"
	"fmt"
	"math"
	"os"
	"strconv"
	"strings"

	"kreski/certificates"
	"kreski/model"
)

var Retries int
var Trace = os.Getenv("TRACE") != ""
var T = struct {
	Step                                                                                                    [classes]float64
	L0, LS, MS, Q, QP, H0, H1, N, RH0, RN, Mo, K, GU, GM, Mar, P, W, Ad, CN, CH0, X, Y, CP, PH, PS, MON, SW float64
}{Step: [classes]float64{.08, .28, .24, .0375, 1}, L0: .5, LS: .003, MS: .3, Q: 1. / 256, QP: .7, H0: 1.8, H1: .03, N: 100, RH0: 1.5, RN: 200, CN: 100, CH0: 1.8, Mo: .995, K: 1.8, GU: 1, GM: 80, Mar: .3, P: .62, W: 1, X: 2, PS: .93, SW: 2}

func Tune(spec string) {
	m := map[string]*float64{"S0": &T.Step[0], "S1": &T.Step[1], "S2": &T.Step[2], "S3": &T.Step[3], "S4": &T.Step[4], "L0": &T.L0, "LS": &T.LS, "MS": &T.MS, "Q": &T.Q, "QP": &T.QP, "H0": &T.H0, "H1": &T.H1, "N": &T.N, "RH0": &T.RH0, "RN": &T.RN, "Mo": &T.Mo, "K": &T.K, "GU": &T.GU, "GM": &T.GM, "Mar": &T.Mar, "P": &T.P, "W": &T.W, "Ad": &T.Ad, "CN": &T.CN, "CH0": &T.CH0, "X": &T.X, "CP": &T.CP, "PH": &T.PH, "PS": &T.PS, "MON": &T.MON, "SW": &T.SW, "Y": &T.Y}
	for _, f := range strings.Fields(spec) {
		k, v, _ := strings.Cut(f, "=")
		x, _ := strconv.ParseFloat(v, 64)
		if k == "S" {
			T.Step = [classes]float64{x, x, x, x, x}
			continue
		}
		*m[k] = x
	}
}
func init() { Tune(os.Getenv("TUNE")) }

// Schedule is a run of iterations over which the smoothing width falls geometrically.
type Schedule struct {
	Iterations            int
	FirstWidth, LastWidth float64
	// Patient runs to the end even when the goal looks out of reach.
	Patient bool
}

// Descend iterates until the bound is below goal, and returns the last bound.
func (s *Solver) Descend(ctx context.Context, plan Schedule, goal float64) float64 {
	const stretch = 10
	width, decay := plan.FirstWidth, math.Pow(plan.LastWidth/plan.FirstWidth, 1/float64(plan.Iterations))
	s.rescale(float32(width))
	bound := s.Bound()
	history := []float64{bound}
	if Trace {
		fmt.Printf("\n%d %.0f: ", len(s.Path), bound)
	}
	for i := 0; i < plan.Iterations && (bound >= goal || s.promising(history)) && ctx.Err() == nil; {
		for range stretch {
			width *= decay
			s.Iterate(float32(min(T.Mo, float64(i)/(float64(i)+T.K))), float32(width))
			i++
		}
		bound = s.Bound()
		history = append(history, bound)
		if Trace {
			fmt.Printf("%.0f ", bound)
		}
		if n := len(history) - 1; !plan.Patient && i >= int(T.GM) && bound >= goal {
			// The distance to the optimum shrinks by a steady factor while the iterations grow by one.
			if gain := history[n-int(T.X)] - bound; bound-T.GU*gain > goal {
				break
			}
		}
	}
	return bound
}

// promising reports whether a few more iterations are likely to reach the aim.
func (s *Solver) promising(history []float64) bool {
	n := len(history) - 1
	if s.aim == 0 || history[n] < s.aim-T.Mar {
		return false
	}
	return n == 0 && s.cold || n > 0 && history[n]-4*(history[n-1]-history[n]) < s.aim
}

func (s *Solver) adapt() {
	for i, p := range s.means {
		s.rates[i] = 1 / (float32(T.Ad) + (1-float32(T.Ad))*4*max(0, p*(1-p)))
	}
}

// Attempt tries to bring the loaded case's bound below ceiling.
func (s *Solver) Attempt(ctx context.Context, cold bool, ceiling float64) float64 {
	plan := Schedule{Iterations: int(T.N), FirstWidth: T.H0, LastWidth: T.H1}
	if cold {
		plan.Iterations, plan.FirstWidth = int(T.RN), T.RH0
	}
	return s.Descend(ctx, plan, ceiling-T.Mar)
}

// Goal is what a pass asks of a leaf.
type Goal struct {
	// Bound must be met. Aim, which is no higher, is met if that comes cheap: it
	// saves the next passes from re-opening the leaf.
	Bound, Aim int
}

// Close tries to close the loaded case. It returns a leaf whose offsets are whole
// steps from previous, and its exact bound; or a bound above the goal.
func (s *Solver) Close(ctx context.Context, goal Goal, previous []int32) (certificates.Leaf, int) {
	ceiling := float64(goal.Bound + 1)
	s.aim = float64(goal.Aim + 1)
	bound := s.Attempt(ctx, s.cold, ceiling)
	if _, splittable := s.Choose(); !splittable && bound >= ceiling-T.Mar {
		bound = s.Descend(ctx, Schedule{Iterations: 5000, FirstWidth: 2, LastWidth: 0.005, Patient: true}, ceiling-T.Mar)
	}
	switch {
	case bound < s.aim-T.Mar:
		ceiling = s.aim
	case bound < ceiling-0.05:
		ceiling = min(ceiling, bound+1+(ceiling-bound)/8)
	case len(s.byClass[dots]) <= goal.Bound:
		return certificates.Leaf{Path: s.Path}, len(s.byClass[dots])
	default:
		return certificates.Leaf{}, math.MaxInt
	}
	return s.Round(previous, ceiling)
}

// Choose picks the split for the loaded case, if any is left.
func (s *Solver) Choose() (model.Point, bool) {
	best, bestScore := int32(-1), math.Inf(-1)
	for i, f := range s.byClass[dots] {
		if score := s.score(i, f); s.grid[f.place] == open && score > bestScore {
			best, bestScore = f.place, score
		}
	}
	return s.point(best), best >= 0
}

func (s *Solver) score(i int, f feature) float64 {
	p := float64(s.means[i])
	if T.PS > 0 && len(s.symmetries) > 1 {
		return -math.Abs(p - T.PS)
	}
	if T.Y > 0 || p < .25 || p > .9 {
		return -10 - math.Abs(p-T.P)
	}
	place, score := int(f.place), 0.8*p-0.95*p*p
	for d := range model.Directions {
		u := s.unit(d)
		for _, first := range [...]int{place - u, place} {
			q := s.mean(2*first+u-place, dotKind)
			covariance := (p+q-s.mean(first, pairKind+int(d)))/2 - p*q
			score += 0.09*q + 0.24*covariance*covariance/(p*(1-p))
		}
		score += 0.12 * (s.mean(place, lineKind+int(d)) + s.mean(place-4*u, lineKind+int(d)))
	}
	return score
}
