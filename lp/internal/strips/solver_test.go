package strips

import (
	"bytes"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"kreski/certificates"
	"kreski/engine/check"
	"kreski/lp/internal/kernel"
	"kreski/model"
)

func caseClaim(v model.Variant, budget int, c model.Case) model.Claim {
	claim := model.BudgetClaim(v, budget)
	claim.Case = &c
	return claim
}

func randomClaim(rng *rand.Rand) model.Claim {
	c := model.Case{Width: 5 + rng.IntN(7), Height: 5 + rng.IntN(7)}
	for corner := range 4 {
		c.Lo[corner] = rng.IntN(3)
		c.Hi[corner] = c.Lo[corner] + rng.IntN(3)
	}
	for _, fixed := range []*[]model.Point{&c.Present, &c.Absent} {
		for range rng.IntN(3) {
			*fixed = append(*fixed, model.Point{X: 1 + rng.IntN(c.Width-2), Y: 1 + rng.IntN(c.Height-2)})
		}
	}
	return caseClaim(model.Variants()[rng.IntN(2)], 12+rng.IntN(12), c)
}

// accepts reports whether the checker takes one leaf as the proof of a bound.
func accepts(t *testing.T, claim model.Claim, leaf certificates.Leaf, bound int) bool {
	t.Helper()
	var leaves certificates.LeafWriter
	leaves.Reset(Roots(claim)[0].Box)
	if err := leaves.Add(leaf); err != nil {
		t.Fatal(err)
	}
	frame, err := leaves.Frame()
	if err != nil {
		t.Fatal(err)
	}
	var file bytes.Buffer
	out, err := certificates.NewWriter(&file, certificates.Header{Method: certificates.Strips, Claim: claim, Bound: bound})
	if err != nil || out.Write(frame) != nil || out.Close() != nil {
		t.Fatal("cannot write the certificate")
	}
	_, err = check.Certificate(t.Context(), &file, check.Options{Threads: 1})
	return err == nil
}

// The kernels, the prover's integers and the checker are three readings of one bound.
func TestTheKernelTheIntegersAndTheCheckerAgree(t *testing.T) {
	rng, kernels, between := rand.New(rand.NewPCG(5, 6)), kernel.Available(), 0
	for round := range 90 {
		claim := randomClaim(rng)
		root, s := Roots(claim)[0], NewSolver(claim, kernels[round%len(kernels)])
		if root.Room() == 0 {
			continue
		}
		s.Load(root, nil)
		estimate := s.Descend(t.Context(), Schedule{10 + 10*rng.IntN(8), 0.5, 0.02}, 0)
		leaf, bound := s.Round(nil, math.Inf(-1))
		if want := min(max(estimate, 0), float64(root.Room())); float64(bound) > want+0.1 || float64(bound) < want-1.1 {
			t.Fatalf("%+v: the kernel's bound is %.2f, and the integers' %d", *claim.Case, estimate, bound)
		}
		if !accepts(t, claim, leaf, bound) || bound > 0 && accepts(t, claim, leaf, bound-1) {
			t.Fatalf("%+v: the checker's bound is not %d", *claim.Case, bound)
		}
		if 0 < bound && bound < root.Room() {
			between++
		}
	}
	if between < 30 {
		t.Errorf("only %d bounds depended on the shares", between)
	}
}

func TestRoundingStaysBelowTheCeilingAndGetsCoarserWithRoom(t *testing.T) {
	claim := caseClaim(model.Touching5, 18, model.Case{Width: 12, Height: 11, Hi: [4]int{5, 5, 5, 5}})
	s := NewSolver(claim, kernel.Available()[0])
	s.Load(Roots(claim)[0], nil)
	estimate, lastStep := s.Descend(t.Context(), Schedule{200, 0.5, 0.01}, 0), int32(0)
	var previous []int32
	for _, room := range []float64{0.2, 2, 20} {
		leaf, bound := s.Round(previous, estimate+room)
		if float64(bound) >= estimate+room || leaf.Step <= lastStep {
			t.Fatalf("with %v of room above %.2f: the bound is %d, and the step %d after %d", room, estimate, bound, leaf.Step, lastStep)
		}
		for i, old := range previous {
			if (leaf.Offsets[i]-old)%leaf.Step != 0 {
				t.Fatalf("offset %d is no whole number of steps from the previous leaf's", i)
			}
		}
		previous, lastStep = slices.Clone(leaf.Offsets), leaf.Step
	}
}

func TestAGuessCarriesTheBoundToAnotherKernel(t *testing.T) {
	claim, kernels := model.BudgetClaim(model.Touching5, 16), kernel.Available()
	root := Root(claim, certificates.Box{Width: 13, Height: 12, Margin: 1})
	first, second := NewSolver(claim, kernels[0]), NewSolver(claim, kernels[len(kernels)-1])
	first.Load(root, nil)
	want := first.Descend(t.Context(), Schedule{100, 0.5, 0.01}, 0)
	second.Load(root, first.Guess())
	if got := second.Bound(); math.Abs(got-want) > 0.01 {
		t.Errorf("the guess gives %.3f, want %.3f", got, want)
	}
}

func TestASplitKeepsSymmetryWhereThePointIsPresent(t *testing.T) {
	root := Root(model.BudgetClaim(model.Touching5, 16), certificates.Box{Width: 9, Height: 9, Margin: 1})
	for _, c := range []struct {
		turn              certificates.Turn
		fixed, symmetries int
	}{
		{certificates.Turn{Point: model.Point{X: 1, Y: 2}, Side: 1}, 8, 8},
		{certificates.Turn{Point: model.Point{X: 2, Y: 2}, Side: 1}, 4, 8},
		{certificates.Turn{Point: model.Point{X: 1, Y: 2}}, 1, 1},
		{certificates.Turn{Point: model.Point{X: 2, Y: 2}}, 1, 2},
		{certificates.Turn{Point: model.Point{X: 4, Y: 4}}, 1, 8},
	} {
		child := root.Child(c.turn)
		marks, _ := child.marks(nil)
		fixed := len(slices.DeleteFunc(marks, func(m mark) bool { return m == open }))
		if fixed != c.fixed || len(child.symmetries) != c.symmetries {
			t.Errorf("%v fixes %d points and keeps %d symmetries, want %d and %d", c.turn, fixed, len(child.symmetries), c.fixed, c.symmetries)
		}
	}
}

// BenchmarkIteration times one whole iteration on a 31 x 31 box, with each kernel.
func BenchmarkIteration(b *testing.B) {
	claim := model.BudgetClaim(model.Touching5, 36)
	for _, k := range kernel.Available() {
		b.Run(k.Name, func(b *testing.B) {
			s := NewSolver(claim, k)
			s.Load(Root(claim, certificates.Box{Width: 31, Height: 31}), nil)
			s.Descend(b.Context(), Schedule{50, 1.5, 0.3}, 0)
			for b.Loop() {
				s.Iterate(0.9, 0.3)
			}
		})
	}
}
