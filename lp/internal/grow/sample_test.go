package grow

import (
	"math"
	"math/rand/v2"
	"testing"

	"kreski/lp/internal/cases"
	"kreski/lp/internal/descent"
	"kreski/lp/internal/lanes"
	"kreski/model"
)

func newStepper(bound int) *stepper {
	return &stepper{solver: descent.NewSolver(lanes.Available()[0]), bound: bound}
}

// estimate samples the whole tree of a claim. A width of math.MaxInt leaves nothing out.
func estimate(t testing.TB, claim model.Claim, bound, width int, seed uint64) Size {
	t.Helper()
	size, err := newStepper(bound).sample(t.Context(), rootNodes(cases.NewProblem(claim)), width, rand.New(rand.NewPCG(seed, 1)))
	if err != nil {
		t.Fatal(err)
	}
	return size
}

func TestSamplesAverageToTheWholeTree(t *testing.T) {
	if testing.Short() {
		t.Skip("grows a tree of some hundred leaves, and twenty samples of it")
	}
	const samples = 20
	claim := model.BudgetClaim(model.Touching5, 14)
	whole, mean := estimate(t, claim, 33, math.MaxInt, 0), 0.0
	for seed := range uint64(samples) {
		mean += estimate(t, claim, 33, 3, seed).Leaves / samples
	}
	if whole.Leaves < 100 || mean == whole.Leaves || math.Abs(mean/whole.Leaves-1) > 0.2 {
		t.Errorf("the tree has %.0f leaves, and its samples say %.0f", whole.Leaves, mean)
	}
}

// BenchmarkTreeSize estimates the long proofs, so that a change to the prover can be
// judged in a minute. Samples differ by about a fifth: compare means of several.
func BenchmarkTreeSize(b *testing.B) {
	for _, proof := range []struct {
		name  string
		claim model.Claim
		bound int
	}{
		{"5T-b36-317", model.BudgetClaim(model.Touching5, 36), 317},
		{"5T-any36-316", model.AnyStartClaim(model.Touching5, 36), 316},
		{"5D-cross-82", model.Cross(model.Disjoint5).Claim(), 82},
	} {
		b.Run(proof.name, func(b *testing.B) {
			var sum Size
			samples := 0.0
			for ; b.Loop(); samples++ {
				size := estimate(b, proof.claim, proof.bound, 30, uint64(samples))
				sum.Leaves, sum.Work, sum.Bytes = sum.Leaves+size.Leaves, sum.Work+size.Work, sum.Bytes+size.Bytes
			}
			b.ReportMetric(sum.Leaves/samples, "leaves")
			b.ReportMetric(sum.Work/samples/1e9, "Gwork")
			b.ReportMetric(sum.Bytes/samples/1e6, "MB")
		})
	}
}
