package certificates

import (
	"errors"
	"fmt"

	"kreski/model"
)

// Shape is one frame of a sum: some dots, what an exhaustion of their games finds,
// and the places where they stand in the start. Each copy is one island.
type Shape struct {
	Dots      []model.Point
	Bound     int
	Positions int64
	Copies    []Placement
}

// Placement is a rotation or reflection, and then a shift. The zero value moves nothing.
type Placement struct {
	Symmetry model.Symmetry
	Shift    model.Point
}

// Apply returns the image of p.
func (at Placement) Apply(p model.Point) model.Point { return at.Symmetry.Apply(p).Add(at.Shift) }

// billion splits a number of positions in two, since a frame's numbers have 32 bits.
const billion = 1_000_000_000

// Pack compresses the shape into a frame.
func (s Shape) Pack() (Frame, error) {
	wide := []int64{int64(s.Bound), s.Positions / billion, s.Positions % billion, int64(len(s.Dots))}
	for _, p := range s.Dots {
		wide = append(wide, int64(p.X), int64(p.Y))
	}
	for _, at := range s.Copies {
		wide = append(wide, int64(at.Symmetry), int64(at.Shift.X), int64(at.Shift.Y))
	}
	numbers := make([]int32, len(wide))
	for i, n := range wide {
		if numbers[i] = int32(n); int64(numbers[i]) != n {
			return nil, fmt.Errorf("a shape has the number %d, which is not below 2^31 in size", n)
		}
	}
	return Pack(numbers)
}

// Shape reads a frame of a sum. It has a dot and a copy, and no negative count.
func (f Frame) Shape() (Shape, error) {
	n, err := f.Unpack()
	if err != nil {
		return Shape{}, err
	}
	if len(n) < 4 || min(n[0], n[1], n[2]) < 0 || n[2] >= billion {
		return Shape{}, errors.New("a shape does not begin with a bound and a number of positions")
	}
	s := Shape{Bound: int(n[0]), Positions: int64(n[1])*billion + int64(n[2])}
	dots, n := int(n[3]), n[4:]
	if dots < 1 || dots > (len(n)-3)/2 || (len(n)-2*dots)%3 != 0 {
		return Shape{}, errors.New("a shape must have one or more dots, and then one or more copies")
	}
	for ; len(s.Dots) < dots; n = n[2:] {
		s.Dots = append(s.Dots, model.Point{X: int(n[0]), Y: int(n[1])})
	}
	for ; len(n) > 0; n = n[3:] {
		if n[0] < 0 || n[0] >= int32(model.Symmetries) {
			return Shape{}, fmt.Errorf("a copy has the symmetry %d, which must be from 0 to 7", n[0])
		}
		s.Copies = append(s.Copies, Placement{model.Symmetry(n[0]), model.Point{X: int(n[1]), Y: int(n[2])}})
	}
	return s, nil
}

// MaxBonusPositions bounds the positions with so many lines in an exhaustion under
// bonus rules. A checker holds them all, in about 1 GiB.
func MaxBonusPositions(lines int) int64 { return 1 << 28 / int64(lines+12) }
