// Package kernel holds the inner loops of the strip solver: the walk along a
// group of strips, one to a lane, its gradient, and the update of the shares.
// Nothing here is trusted. Package shape describes the arrays.
package kernel

//go:generate go run ./gen -out vector_amd64.s -stubs vector_amd64.go -pkg kernel

import (
	"fmt"
	"strings"
	"unsafe"

	"kreski/lp/internal/kernel/shape"
)

// Walks are the walks of one variant. Each takes steps >= 1, and steps+1 rows of
// every array but work.
type Walks struct {
	// Longest leaves each lane's longest path in work[Result].
	Longest func(weights, masks, tape, work []float32, steps int)
	// Smooth does the same with every maximum rounded off over a width of 1/4 each
	// way, and fills the tape.
	Smooth func(weights, masks, tape, work []float32, steps int)
	// Retrace turns the tape into Smooth's gradient: each feature's expected value.
	Retrace func(gradients, tape, work []float32, steps int)
}

// Moves carry numbers between count rows of slots and shares[index].
type Moves struct {
	Gather, Scatter func(rows, shares []float32, index []int32, count int)
}

// Update takes one accelerated gradient step on blocks of features that n strips
// see. For each block, state holds the point and the look-ahead point of the first
// n-1 shares. shares comes with the n gradients, and leaves with the n look-ahead
// shares, which add up to zero, times work[Scale]. means receives the mean
// gradient, and work[Result] the sum of the means.
type Update func(state, shares, means, work []float32, blocks int)

// Kernel is the set of inner loops for one kind of processor.
type Kernel struct {
	Name               string
	Lanes              int
	Touching, Disjoint Walks
	// Diagonal may skip the slots that diagonal strips do not use, and gathers zeros there.
	Straight, Diagonal Moves
	// Update is indexed by n, which is 2, 4, 5 or 8.
	Update [9]Update
}

// Available lists the kernels that this processor can run, fastest first.
func Available() []Kernel { return append(vectorKernels(), portable()) }

// Named returns the kernel of that name, or the fastest for "" and "auto".
func Named(name string) (Kernel, error) {
	var names []string
	for _, k := range Available() {
		if name == "" || name == "auto" || strings.EqualFold(name, k.Name) {
			return k, nil
		}
		names = append(names, k.Name)
	}
	return Kernel{}, fmt.Errorf("no kernel %q runs on this processor: use auto, %s", name, strings.Join(names, ", "))
}

// NewWork returns a work array with its constants in place.
func (k *Kernel) NewWork() []float32 {
	work := Aligned[float32](shape.Work * k.Lanes)
	for slot, v := range [...]float32{
		shape.One: 1, shape.Two: 2, shape.Quarter: 0.25, shape.MinusQuarter: -0.25, shape.Impossible: shape.Never,
	} {
		k.Set(work, slot, v)
	}
	return work
}

// Set puts v in every lane of one slot of a work array.
func (k *Kernel) Set(work []float32, slot int, v float32) {
	for lane := range k.Lanes {
		work[slot*k.Lanes+lane] = v
	}
}

// Total adds up the lanes of work[Result].
func (k *Kernel) Total(work []float32) float64 {
	sum := 0.0
	for _, v := range work[shape.Result*k.Lanes:][:k.Lanes] {
		sum += float64(v)
	}
	return sum
}

// Aligned returns n zeros that start on a cache line, so that no vector straddles two.
func Aligned[T float32 | int32](n int) []T {
	const line = 16
	all := make([]T, n+line)
	skip := int(-uintptr(unsafe.Pointer(&all[0])) / 4 % line)
	return all[skip : skip+n : skip+n]
}
