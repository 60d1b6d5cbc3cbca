package lp_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"math/bits"
	"math/rand/v2"
	"os"
	"slices"
	"testing"

	"kreski/engine"
	"kreski/engine/check"
	"kreski/lp"
	"kreski/model"
)

// randomRegionClaim has a region with holes, anywhere on the grid, small enough to exhaust.
func randomRegionClaim(random *rand.Rand, v model.Variant, rules model.Rules) model.Claim {
	n := v.Length()
	width, height := n+1, n+random.IntN(2)
	if rules != model.Standard {
		width, height = n+1, n
	}
	corner := model.Point{X: random.IntN(9) - 4, Y: random.IntN(9) - 4}
	points := octagonRegion(width, height, [4]int{random.IntN(2), 0, random.IntN(3), 0}).At(corner).Points()
	random.Shuffle(len(points), func(i, j int) { points[i], points[j] = points[j], points[i] })
	points = points[random.IntN(2):]
	dots := len(points) * (13*n - 23 + random.IntN(18)) / 100
	claim := model.Layout{Variant: v, Rules: rules, Dots: points[:dots]}.Claim()
	if rules == model.Borrow {
		claim.Budget, claim.ExactBudget = random.IntN(dots+1), random.IntN(2) == 0
	}
	claim.Region, _ = model.NewRegion(points)
	return claim
}

// bestDrawing tries every set of lines. With an exact budget it counts a drawing
// that loose dots can bring up to the budget, which is the larger family.
func bestDrawing(claim model.Claim) int {
	points := claim.Region.Points()
	type mask = uint64
	type line struct {
		dir         model.Direction
		dots, needs mask
	}
	var lines []line
	for _, p := range points {
		for d := range model.Directions {
			l, covered := line{dir: d}, model.Line{From: p, Dir: d}.Points(claim.Variant)
			if slices.ContainsFunc(covered, func(q model.Point) bool { return !claim.Region.Contains(q) }) {
				continue
			}
			for k, q := range covered {
				l.dots |= 1 << slices.Index(points, q)
				if k > 0 || !claim.Variant.Touching() {
					l.needs |= 1 << slices.Index(points, q)
				}
			}
			lines = append(lines, l)
		}
	}
	best := 0
	var try func(rest []line, dots mask, used [model.Directions]mask, count int)
	try = func(rest []line, dots mask, used [model.Directions]mask, count int) {
		if bits.OnesCount64(dots)-count <= claim.Budget && (!claim.ExactBudget || claim.Budget+count <= len(points)) {
			best = max(best, count)
		}
		for i, l := range rest {
			if next := used; used[l.dir]&l.needs == 0 {
				next[l.dir] |= l.needs
				try(rest[i+1:], dots|l.dots, next, count+1)
			}
		}
	}
	try(lines, 0, [model.Directions]mask{}, 0)
	return best
}

func optimumInRegion(t *testing.T, claim model.Claim) int {
	t.Helper()
	if claim.Rules == model.Borrow {
		return bestDrawing(claim)
	}
	solution, err := engine.Solve(t.Context(), claim, engine.SolveOptions{Threads: 1})
	if err != nil || !solution.Complete {
		t.Fatalf("the exhaustion is incomplete: %v", err)
	}
	return solution.Best.Score()
}

func TestRegionBoundsAgainstExhaustion(t *testing.T) {
	needClp(t)
	counts := map[model.Rules]int{model.Standard: 50, model.Bonus: 20, model.Borrow: 20}
	for _, v := range model.Variants() {
		for _, rules := range []model.Rules{model.Standard, model.Bonus, model.Borrow} {
			t.Run(fmt.Sprint(v, " ", rules), func(t *testing.T) {
				random := rand.New(rand.NewPCG(uint64(v), uint64(rules)))
				playable, exact, each := 0, 0, counts[rules]
				if testing.Short() {
					each /= 4
				} else if os.Getenv("KRESKI_SLOW_TESTS") != "" {
					each *= 10
				}
				for range each {
					claim := randomRegionClaim(random, v, rules)
					optimum := optimumInRegion(t, claim)
					if compareRegionBounds(t, claim, optimum) == optimum {
						exact++
					}
					playable += min(optimum, 1)
				}
				t.Logf("%d of %d claims have a line, and %d bounds are exact", playable, each, exact)
				if playable < each/4 {
					t.Error("too few claims have a line for the test to mean much")
				}
			})
		}
	}
}

func compareRegionBounds(t *testing.T, claim model.Claim, optimum int) (bound int) {
	t.Helper()
	relaxed, err := lp.SolveRegion(t.Context(), claim)
	if err != nil {
		t.Fatal(err)
	}
	result, bound := proveRegion(t.Context(), t, claim, lp.RegionOptions{Threads: 1})
	root := verifiedRegionBound(t, claim, relaxed.Proof)
	// Only under bonus rules does the program leave something out: the order.
	if bound < optimum || root < bound || bound > optimum && (claim.Rules != model.Bonus || result.Stop != lp.RegionExhausted) {
		t.Fatalf("%+v: the optimum is %d, the root proves %d and the tree %d; %s", claim, optimum, root, bound, result.Stop)
	}
	spelling := func(bound int) []byte { return fmt.Appendf(nil, `"bound":%d}`, bound) }
	untrue := bytes.Replace(regionCertificate(t, result.Proof), spelling(bound), spelling(optimum-1), 1)
	_, err = check.Certificate(t.Context(), bytes.NewReader(untrue), check.Options{})
	if _, rejected := errors.AsType[*check.Rejection](err); !rejected {
		t.Fatalf("%+v: a bound below the optimum %d gets %v", claim, optimum, err)
	}
	return bound
}

func TestExportedIntegerProgramsHaveTheOptimum(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	for i := range 16 {
		claim := randomRegionClaim(random, model.Variants()[i%4], []model.Rules{model.Standard, model.Standard, model.Borrow}[i%3])
		claim.ExactBudget = false
		opts := lp.ExportOptions{Format: []lp.ExportFormat{lp.FormatMPS, lp.FormatLP}[i/8], Integer: true}
		if got, want := exportedRegion(t, claim, opts).Glpsol(), optimumInRegion(t, claim); got != float64(want) {
			t.Errorf("%+v: glpsol finds %v, want %d", claim, got, want)
		}
	}
}

// With no time at all there is still a proof, which is made without the model, and so numbers the rows by itself.
func TestEveryRegionHasAProofAtOnce(t *testing.T) {
	needClp(t)
	over, cancel := context.WithCancel(t.Context())
	cancel()
	random := rand.New(rand.NewPCG(7, 8))
	for trial := range 120 {
		claim := randomRegionClaim(random, model.Variant(trial%4), model.Rules(trial%3))
		solution, err := lp.SolveRegion(over, claim)
		if !errors.Is(err, context.Canceled) {
			t.Fatalf("trial %d: %v", trial, err)
		}
		result, err := lp.ProveRegion(over, claim, lp.RegionOptions{})
		if err != nil {
			t.Fatalf("trial %d: %v", trial, err)
		}
		most := len(claim.Region.Points()) * 4 / 3
		if a, b := verifiedRegionBound(t, claim, solution.Proof), verifiedRegionBound(t, claim, result.Proof); a != b || a > most {
			t.Errorf("trial %d: the bounds are %d and %d, on %v", trial, a, b, claim.Region)
		}
	}
}
