package kernel

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"kreski/lp/internal/kernel/shape"
)

func randomVectors(rng *rand.Rand, n int) []float32 {
	values := Aligned[float32](n)
	for i := range values {
		values[i] = float32(rng.NormFloat64() / 3)
	}
	return values
}

// laneOf picks one lane out of an array of vectors.
func laneOf(vectors []float32, lanes, lane int) []float32 {
	var values []float32
	for i := lane; i < len(vectors); i += lanes {
		values = append(values, vectors[i])
	}
	return values
}

func expectClose(t *testing.T, what string, got, want []float32, tolerance float64) {
	t.Helper()
	for i := range want {
		if !(math.Abs(float64(got[i]-want[i])) <= tolerance) {
			t.Fatalf("%s: item %d is %v, want %v", what, i, got[i], want[i])
		}
	}
}

// A stripSample is random weights for a group of strips, with some points banned or fixed.
type stripSample struct {
	steps          int
	weights, masks []float32
}

func randomStrips(rng *rand.Rand, lanes int) stripSample {
	s := stripSample{steps: 1 + rng.IntN(24)}
	s.weights, s.masks = randomVectors(rng, (s.steps+1)*shape.Slots*lanes), Aligned[float32]((s.steps+1)*shape.Masks*lanes)
	for step := range s.steps {
		for i := range 2 * lanes {
			if luck := rng.IntN(12); luck == 0 || step == s.steps-1 {
				s.weights[step*shape.Slots*lanes+i] = shape.Never
			} else if luck == 1 {
				s.masks[step*shape.Masks*lanes+i] = shape.Never
			}
		}
	}
	return s
}

func (s stripSample) walk(k Kernel, touching bool) (longest, smooth, gradients []float32) {
	walks := k.Disjoint
	if touching {
		walks = k.Touching
	}
	work, tape := k.NewWork(), Aligned[float32]((s.steps+1)*shape.Tape*k.Lanes)
	k.Set(work, shape.DotBase, -0.1)
	k.Set(work, shape.LineBase, 0.6)
	result := work[shape.Result*k.Lanes:][:k.Lanes]
	walks.Longest(s.weights, s.masks, tape, work, s.steps)
	longest = slices.Clone(result)
	walks.Smooth(s.weights, s.masks, tape, work, s.steps)
	smooth, gradients = slices.Clone(result), Aligned[float32](len(s.weights))
	walks.Retrace(gradients, tape, work, s.steps)
	return longest, smooth, gradients
}

func eachVectorKernel(t *testing.T, test func(t *testing.T, k Kernel, rng *rand.Rand)) {
	if len(vectorKernels()) == 0 {
		t.Skip("this processor runs only the portable kernel")
	}
	for _, k := range vectorKernels() {
		t.Run(k.Name, func(t *testing.T) { test(t, k, rand.New(rand.NewPCG(1, 2))) })
	}
}

func TestEveryLaneWalksLikeThePortableTwin(t *testing.T) {
	eachVectorKernel(t, func(t *testing.T, k Kernel, rng *rand.Rand) {
		for round := range 60 {
			s := randomStrips(rng, k.Lanes)
			longest, smooth, gradients := s.walk(k, round%2 == 0)
			for lane := range k.Lanes {
				alone := stripSample{s.steps, laneOf(s.weights, k.Lanes, lane), laneOf(s.masks, k.Lanes, lane)}
				wantLongest, wantSmooth, wantGradients := alone.walk(portable(), round%2 == 0)
				expectClose(t, "longest", longest[lane:], wantLongest, 1e-4)
				expectClose(t, "smooth", smooth[lane:], wantSmooth, 1e-4)
				expectClose(t, "gradient", laneOf(gradients, k.Lanes, lane), wantGradients, 1e-3)
			}
		}
	})
}

func TestRetraceGivesTheSlopeOfTheSmoothWalk(t *testing.T) {
	const nudge = 1. / 64
	rng := rand.New(rand.NewPCG(3, 4))
	for round := range 20 {
		s, touching := randomStrips(rng, 1), round%2 == 0
		longest, smooth, gradients := s.walk(portable(), touching)
		if smooth[0] < longest[0]-1e-4 {
			t.Fatalf("the smooth walk, %v, is below the longest path, %v", smooth[0], longest[0])
		}
		slopes := make([]float32, len(s.weights))
		for i, weight := range s.weights {
			s.weights[i] = weight + nudge
			_, above, _ := s.walk(portable(), touching)
			s.weights[i] = weight - nudge
			_, below, _ := s.walk(portable(), touching)
			s.weights[i], slopes[i] = weight, (above[0]-below[0])/(2*nudge)
		}
		expectClose(t, "gradient", gradients, slopes, 0.02)
	}
}

func TestEveryLaneUpdatesLikeThePortableTwin(t *testing.T) {
	const blocks = 3
	update := func(k Kernel, n int, state, shares []float32) (means, total []float32) {
		work := k.NewWork()
		for slot, v := range map[int]float32{shape.Step: 0.3, shape.Momentum: 0.9, shape.Scale: 2.5, shape.Fraction: 1 / float32(n)} {
			k.Set(work, slot, v)
		}
		means = Aligned[float32](blocks * k.Lanes)
		k.Update[n](state, shares, means, work, blocks)
		return means, work[shape.Result*k.Lanes:][:k.Lanes]
	}
	eachVectorKernel(t, func(t *testing.T, k Kernel, rng *rand.Rand) {
		for _, n := range []int{2, 4, 5, 8} {
			oldState, gradients := randomVectors(rng, blocks*2*(n-1)*k.Lanes), randomVectors(rng, blocks*n*k.Lanes)
			state, shares := slices.Clone(oldState), slices.Clone(gradients)
			means, total := update(k, n, state, shares)
			for lane := range k.Lanes {
				wantState, wantShares := laneOf(oldState, k.Lanes, lane), laneOf(gradients, k.Lanes, lane)
				wantMeans, wantTotal := update(portable(), n, wantState, wantShares)
				expectClose(t, "state", laneOf(state, k.Lanes, lane), wantState, 1e-5)
				expectClose(t, "shares", laneOf(shares, k.Lanes, lane), wantShares, 1e-4)
				expectClose(t, "means", laneOf(means, k.Lanes, lane), wantMeans, 1e-5)
				expectClose(t, "total", total[lane:], wantTotal, 1e-5)
			}
		}
	})
}

func TestMovesFollowTheIndex(t *testing.T) {
	const rows = 3
	eachVectorKernel(t, func(t *testing.T, k Kernel, rng *rand.Rand) {
		for slots, moves := range map[int]Moves{shape.Slots: k.Straight, shape.DiagonalSlots: k.Diagonal} {
			n := rows * shape.Slots * k.Lanes
			shares, gathered, scattered := randomVectors(rng, n), randomVectors(rng, n), Aligned[float32](n)
			index, wantGathered, wantScattered := make([]int32, n), make([]float32, n), make([]float32, n)
			for i, at := range rng.Perm(n) {
				if index[i] = int32(at); i/k.Lanes%shape.Slots < slots {
					wantGathered[i], wantScattered[at] = shares[at], shares[at]
				}
			}
			moves.Gather(gathered, shares, index, rows)
			moves.Scatter(gathered, scattered, index, rows)
			expectClose(t, "gathered", gathered, wantGathered, 0)
			expectClose(t, "scattered", scattered, wantScattered, 0)
		}
	})
}

func TestKernelsAreChosenByName(t *testing.T) {
	for name, want := range map[string]string{"": Available()[0].Name, "auto": Available()[0].Name, "Portable": "portable"} {
		if k, err := Named(name); err != nil || k.Name != want {
			t.Errorf("Named(%q) = %q, %v; want %q", name, k.Name, err, want)
		}
	}
	if _, err := Named("neon"); err == nil || !strings.Contains(err.Error(), "portable") {
		t.Errorf("an unknown kernel gives %v, want the list of known ones", err)
	}
}
