package picture

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"kreski/model"
)

// Box is the part of a proof that deals with the drawings of one size, or with
// those up to 2*Margin smaller each way.
type Box struct {
	Width, Height, Margin int
	Leaves                int64
}

// span is the side of the square of sizes that stands for the box.
func (b Box) span() int { return min(2*b.Margin+1, b.Width, b.Height) }

// Boxes maps where a proof's leaves went: a cell for each box, darker for more
// leaves, with the hardest listed.
type Boxes struct {
	Title, Caption string
	Boxes          []Box
}

const hardestWidth = 110.0

func (b Boxes) validate() error {
	if len(b.Boxes) == 0 {
		return errors.New("the proof has no boxes to draw")
	}
	for _, box := range b.Boxes {
		if min(box.Width, box.Height) < 1 || box.Margin < 0 || box.Leaves < 0 {
			return fmt.Errorf("there is no box of %d x %d with %d leaves", box.Width, box.Height, box.Leaves)
		}
	}
	return checkSpan(model.Point{}, b.largest())
}

// largest returns the greatest width and the greatest height.
func (b Boxes) largest() (size model.Point) {
	for _, box := range b.Boxes {
		size = model.Point{X: max(size.X, box.Width), Y: max(size.Y, box.Height)}
	}
	return size
}

func (b Boxes) hardest() (named []tally) {
	for _, box := range hardest(b.Boxes, func(box Box) int64 { return box.Leaves }) {
		named = append(named, tally{fmt.Sprintf("%d × %d", box.Width, box.Height), box.Leaves})
	}
	return named
}

func (b Boxes) scale() leafScale {
	return leafScale(max(2, slices.MaxFunc(b.Boxes, func(p, q Box) int { return cmp.Compare(p.Leaves, q.Leaves) }).Leaves))
}

func (b Boxes) heading() (title, caption string) { return b.Title, b.Caption }

func (b Boxes) pitch() float64 { return mapPitch(b.largest().X) }

func (b Boxes) width() float64 {
	return mapAxis + max(float64(b.largest().X)*b.pitch(), scaleBarWidth+24+hardestWidth)
}

func (b Boxes) paint(s *scene) float64 {
	size, side, scale := b.largest(), b.pitch(), b.scale()
	const top = 12.0
	bottom := top + float64(size.Y)*side
	centre := func(width, height int) xy {
		return xy{mapAxis + (float64(width)-0.5)*side, bottom - (float64(height)-0.5)*side}
	}
	for _, box := range b.Boxes {
		span := float64(box.span()-1) * side
		s.tile(centre(box.Width, box.Height).plus(xy{-span / 2, span / 2}), side+span, box.Leaves, scale)
	}
	s.note(xy{0, 3}, "height of the drawing", alignLeft)
	for n := 1; n <= max(size.X, size.Y); n = n/5*5 + 5 {
		if n <= size.X {
			s.note(xy{centre(n, 1).x, bottom + 8}, strconv.Itoa(n), alignCentre)
		}
		if n <= size.Y {
			s.note(xy{mapAxis - 5, centre(1, n).y}, strconv.Itoa(n), alignRight)
		}
	}
	s.note(xy{mapAxis + float64(size.X)*side/2, bottom + 20}, "width of the drawing", alignCentre)
	y := bottom + 28
	s.scaleBar(xy{mapAxis, y}, "leaves", scale.marks())
	return max(y+scaleBarHeight, s.tallies(xy{b.width() - hardestWidth, y}, b.width(), "hardest boxes", b.hardest()))
}

func (b Boxes) sketch() *sketch {
	const axis = 4
	s, size, scale := &sketch{}, b.largest(), b.scale()
	s.write(0, 0, "height", faint)
	for _, box := range b.Boxes {
		char, t := scale.cell(box.Leaves)
		for row := range box.span() {
			s.write(axis+box.Width-box.span()+1, 1+size.Y-box.Height+row, strings.Repeat(char, box.span()), t)
		}
	}
	for n := 1; n <= size.Y; n = n/5*5 + 5 {
		s.write(0, 1+size.Y-n, fmt.Sprintf("%*d", axis, n), faint)
	}
	for n := 1; n <= size.X; n = n/10*10 + 10 {
		s.write(axis+n, 1+size.Y, strconv.Itoa(n), faint)
	}
	s.write(axis+size.X+4, 1+size.Y, "width", faint)
	s.leafKey(scale, "", "hardest", b.hardest())
	return s
}
