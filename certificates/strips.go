package certificates

import (
	"errors"
	"fmt"
	"math"

	"kreski/model"
)

// Limits of a strip proof.
const (
	// MaxStripBudget bounds the budget.
	MaxStripBudget = 100
	// MaxBoxSide bounds the sides of a box. That budget needs up to 199.
	MaxBoxSide = 240
	// MaxMargin bounds a box's margin.
	MaxMargin = 20
	// MaxDepth bounds the splits on the way to a leaf.
	MaxDepth = 10_000
)

// Box is the root case of a tree. It holds the connected drawings that lie within
// Width x Height points at (0,0) and come within Margin points of all four sides.
type Box struct{ Width, Height, Margin int }

func (b Box) String() string {
	if b.Margin == 0 {
		return fmt.Sprintf("%d x %d", b.Width, b.Height)
	}
	return fmt.Sprintf("%d x %d with margin %d", b.Width, b.Height, b.Margin)
}

// Turn is one side of a split on a point. On side 0 the point is absent. On side
// 1 it is present, and so are its images under the symmetries of the case.
type Turn struct {
	Point model.Point
	Side  int
}

// Leaf is one case of a box, and the numbers that close it.
type Leaf struct {
	Path []Turn
	// Step divides the changes in Offsets since the frame's previous leaf. It is
	// zero, and so is all that follows, for a leaf that needs no multipliers.
	Step          int32
	Scale, Lambda int32
	// Mu has one multiplier for each falling diagonal, then each rising one.
	Mu []int32
	// Offsets say how far all but the last share of each feature are from an even division.
	Offsets []int32
}

// LeafReader reads the leaves in one frame of a strip proof.
type LeafReader struct {
	Box     Box
	numbers []int32
	offsets []int32
}

var errShortFrame = errors.New("a frame ends in the middle of a leaf, or declares a count that cannot be")

// NewLeafReader unpacks a frame.
func NewLeafReader(f Frame) (*LeafReader, error) {
	numbers, err := f.Unpack()
	if err != nil {
		return nil, err
	}
	if len(numbers) < 4 {
		return nil, errShortFrame
	}
	return &LeafReader{Box: Box{int(numbers[0]), int(numbers[1]), int(numbers[2])}, numbers: numbers[3:]}, nil
}

// EachLeaf visits the leaves in one frame of a strip proof, up to the first error.
// A leaf's Offsets are valid only during its visit.
func (f Frame) EachLeaf(visit func(Box, Leaf) error) error {
	leaves, err := NewLeafReader(f)
	for err == nil && leaves.More() {
		var leaf Leaf
		if leaf, err = leaves.Next(); err == nil {
			err = visit(leaves.Box, leaf)
		}
	}
	return err
}

// More reports whether a leaf is left.
func (r *LeafReader) More() bool { return len(r.numbers) > 0 }

// Next returns the next leaf. Its Offsets are valid until the next call.
func (r *LeafReader) Next() (Leaf, error) {
	var leaf Leaf
	path, ok := r.list(3)
	if !ok || len(r.numbers) == 0 {
		return leaf, errShortFrame
	}
	if len(path) > 3*MaxDepth {
		return leaf, fmt.Errorf("a leaf is %d splits deep, and the limit is %d", len(path)/3, MaxDepth)
	}
	for ; len(path) > 0; path = path[3:] {
		if path[2] != 0 && path[2] != 1 {
			return leaf, errors.New("a split's side must be 0 or 1")
		}
		leaf.Path = append(leaf.Path, Turn{model.Point{X: int(path[0]), Y: int(path[1])}, int(path[2])})
	}
	if leaf.Step, r.numbers = r.numbers[0], r.numbers[1:]; leaf.Step == 0 {
		return leaf, nil
	}
	if len(r.numbers) < 2 {
		return leaf, errShortFrame
	}
	leaf.Scale, leaf.Lambda, r.numbers = r.numbers[0], r.numbers[1], r.numbers[2:]
	if leaf.Mu, ok = r.list(1); !ok {
		return leaf, errShortFrame
	}
	changes, ok := r.list(1)
	if r.offsets == nil {
		r.offsets = make([]int32, len(changes))
	}
	if !ok || len(changes) != len(r.offsets) {
		return leaf, errShortFrame
	}
	for i, change := range changes {
		offset := int64(r.offsets[i]) + int64(leaf.Step)*int64(change)
		if offset < -math.MaxInt32 || offset > math.MaxInt32 {
			return leaf, errors.New("a share's offset is not below 2^31 in size")
		}
		r.offsets[i] = int32(offset)
	}
	leaf.Offsets = r.offsets
	return leaf, nil
}

// list takes a count, and then that many items of the given size.
func (r *LeafReader) list(size int) ([]int32, bool) {
	if len(r.numbers) == 0 || r.numbers[0] < 0 || int(r.numbers[0]) > (len(r.numbers)-1)/size {
		return nil, false
	}
	end := 1 + size*int(r.numbers[0])
	items := r.numbers[1:end:end]
	r.numbers = r.numbers[end:]
	return items, true
}
