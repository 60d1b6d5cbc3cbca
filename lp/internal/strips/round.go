package strips

import (
	"math"
	"sync/atomic"

	"kreski/certificates"
	"kreski/lp/internal/kernel/shape"
)

const (
	// leafScale is the scale of every leaf. How coarse a leaf is depends on its Step alone.
	leafScale = 1 << 13
	// prohibitive is the multiplier of a pinned diagonal that no pinch can jump.
	prohibitive = 1 << 30
	// largest keeps rounded numbers, and their differences, within 31 bits.
	largest = 1 << 27
)

// rounding is the memory that Round works in.
type rounding struct {
	leaf  certificates.Leaf
	whole []int64
	// exactTime was spent in Exact on boxes of exactPoints points in all.
	exactTime, exactPoints atomic.Int64
}

// Round turns the current numbers into a leaf whose offsets are whole steps from
// previous (none: from zero), and returns it with its exact bound. It takes the
// coarsest step that keeps the bound below ceiling, or else the finest. The leaf
// is valid until the next call.
func (s *Solver) Round(previous []int32, ceiling float64) (certificates.Leaf, int) {
	// Rounding costs a little more than in proportion to the step.
	slack := math.Min(ceiling-s.Bound(), 1000)
	step := leafScale / 200 * math.Pow(math.Max(slack, 0), 0.8)
	for {
		step = math.Max(1, math.Floor(step))
		s.roundTo(int32(step), previous)
		if estimate := s.estimate(); step == 1 || estimate < ceiling {
			if bound := s.Exact(s.leaf); step == 1 || float64(bound) < ceiling {
				return s.leaf, bound
			}
		}
		step *= 0.6
	}
}

func toInteger(lines float32, multiple int32) int32 {
	return multiple * int32(math.Round(max(-largest, min(largest, float64(lines)*leafScale))/float64(multiple)))
}

func (s *Solver) roundTo(step int32, previous []int32) {
	leaf := &s.leaf
	*leaf = certificates.Leaf{
		Path: s.Path, Step: step, Scale: leafScale, Lambda: toInteger(s.lambda.ahead, 8),
		Mu: zeros(leaf.Mu, len(s.mu)), Offsets: zeros(leaf.Offsets, s.offsets),
	}
	for i, mu := range s.mu {
		if leaf.Mu[i] = toInteger(mu.ahead, 2); s.muPinned(i) && len(s.across[i]) == 0 {
			leaf.Mu[i] = prohibitive
		}
	}
	copy(leaf.Offsets, previous)
	perStep := 1 / float32(step)
	for cl := range classes {
		for index, f := range s.byClass[cl] {
			state := s.stateOf(cl, index)
			// The last share takes up the others' errors, so each passes a part of its own on.
			var carried float32
			offsets := leaf.Offsets[f.offset:][:seenBy[cl]-1]
			for k, old := range offsets {
				want := state[(2*k+1)*s.lanes]*leafScale - float32(old)
				if !(want > -largest && want < largest) {
					want = -float32(old)
				}
				change := step * int32(math.Floor(float64((want+carried*passOn[len(offsets)-k])*perStep)+0.5))
				offsets[k], carried = old+change, carried+want-float32(change)
			}
		}
	}
}

// passOn is the part of the error so far that a share takes, by how many offsets are left.
var passOn = [...]float32{1: 1. / 2, 1. / 3, 1. / 4, 1. / 5, 1. / 6, 1. / 7, 1. / 8}

// spreadLeaf works out every share of a leaf, in integers.
func (s *Solver) spreadLeaf(leaf certificates.Leaf) {
	s.whole = zeros(s.whole, s.shareStart[classes])
	for cl := range classes {
		n := seenBy[cl]
		rest := [classes]int64{dots: -int64(leaf.Lambda), lines: int64(leaf.Scale) + int64(leaf.Lambda)}[cl]
		even := rest / int64(n)
		for index, f := range s.byClass[cl] {
			if cl == jumps {
				if rest = int64(leaf.Mu[f.place]); index >= s.pinches {
					rest = -rest
				}
				even = rest / 2
			}
			shares, last := s.whole[s.share(cl, index, 0):], rest
			for k, offset := range leaf.Offsets[f.offset:][:n-1] {
				shares[k*s.lanes] = even + int64(offset)
				last -= even + int64(offset)
			}
			shares[(n-1)*s.lanes] = last
		}
	}
}

// estimate is the rounded leaf's bound by the kernel, which is quicker than Exact.
func (s *Solver) estimate() float64 {
	s.spreadLeaf(s.leaf)
	for i, share := range s.whole[firstShare:] {
		s.shares[firstShare+i] = float32(share)
	}
	s.scale = leafScale
	s.kernel.Set(s.work, shape.DotBase, 0)
	s.kernel.Set(s.work, shape.LineBase, 0)
	rounded := float64(s.leaf.Lambda)/leafScale - float64(s.lambda.ahead)
	bound := s.Bound() + rounded*float64(s.claim.Budget)
	s.rescale(1)
	return bound
}
