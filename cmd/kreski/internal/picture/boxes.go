package picture

import (
	"cmp"
	"errors"
	"fmt"
	"math"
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

const (
	boxesAxis    = 24.0 // room for an axis's numbers
	hardestShown = 5
	hardestWidth = 110.0
)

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

// hardest lists the boxes with the most leaves, leaving out those that closed at once.
func (b Boxes) hardest() []Box {
	split := slices.DeleteFunc(slices.Clone(b.Boxes), func(box Box) bool { return box.Leaves < 2 })
	slices.SortStableFunc(split, func(p, q Box) int { return cmp.Compare(q.Leaves, p.Leaves) })
	return split[:min(len(split), hardestShown)]
}

// leafScale is logarithmic, from one leaf to this many.
type leafScale int64

func (b Boxes) scale() leafScale {
	return leafScale(max(2, slices.MaxFunc(b.Boxes, func(p, q Box) int { return cmp.Compare(p.Leaves, q.Leaves) }).Leaves))
}

func (top leafScale) share(leaves int64) float64 {
	return math.Log(float64(leaves)) / math.Log(float64(top))
}

func (top leafScale) marks() []mark {
	marks := []mark{{1, strconv.FormatInt(int64(top), 10)}}
	for n := int64(1); top.share(n) < 0.82; n *= 10 {
		marks = append(marks, mark{top.share(n), strconv.FormatInt(n, 10)})
	}
	return marks
}

func (b Boxes) heading() (title, caption string) { return b.Title, b.Caption }

func (b Boxes) pitch() float64 { return min(max(560/float64(b.largest().X), 8), 18) }

func (b Boxes) width() float64 {
	return boxesAxis + max(float64(b.largest().X)*b.pitch(), scaleBarWidth+24+hardestWidth)
}

func (b Boxes) paint(s *scene) float64 {
	size, side, scale := b.largest(), b.pitch(), b.scale()
	const top = 12.0
	bottom := top + float64(size.Y)*side
	centre := func(width, height int) xy {
		return xy{boxesAxis + (float64(width)-0.5)*side, bottom - (float64(height)-0.5)*side}
	}
	for _, box := range b.Boxes {
		span := float64(box.span()-1) * side
		at, ink := centre(box.Width, box.Height), s.inks.grid
		at = xy{at.x - span/2, at.y + span/2}
		if box.Leaves > 0 {
			ink = s.inks.shade(scale.share(box.Leaves))
		}
		s.square(at, (side+span)/2-0.4, ink)
		if text := strconv.FormatInt(box.Leaves, 10); box.Leaves > 1 && len(text) <= 3*box.span() {
			s.label(label{at: at, text: text, size: min(12, (side+span)*min(0.6, 1.45/float64(len(text)))), align: alignCentre, ink: s.inks.textOn(ink)})
		}
	}
	s.note(xy{0, 3}, "height of the drawing", alignLeft)
	for n := 1; n <= max(size.X, size.Y); n = n/5*5 + 5 {
		if n <= size.X {
			s.note(xy{centre(n, 1).x, bottom + 8}, strconv.Itoa(n), alignCentre)
		}
		if n <= size.Y {
			s.note(xy{boxesAxis - 5, centre(1, n).y}, strconv.Itoa(n), alignRight)
		}
	}
	s.note(xy{boxesAxis + float64(size.X)*side/2, bottom + 20}, "width of the drawing", alignCentre)
	return b.key(s, bottom+28)
}

func (b Boxes) key(s *scene, y float64) (bottom float64) {
	s.scaleBar(xy{boxesAxis, y}, "leaves", b.scale().marks())
	bottom = y + scaleBarHeight
	x := b.width() - hardestWidth
	for i, box := range b.hardest() {
		if i == 0 {
			s.label(label{at: xy{x, y + 11}, text: "hardest boxes", size: noteSize, bold: true, ink: s.inks.text})
			s.note(xy{b.width(), y + 11}, "leaves", alignRight)
		}
		row := y + 22 + 10*float64(i)
		s.note(xy{x, row}, fmt.Sprintf("%d × %d", box.Width, box.Height), alignLeft)
		s.note(xy{b.width(), row}, strconv.FormatInt(box.Leaves, 10), alignRight)
		bottom = max(bottom, row+4)
	}
	return bottom
}

func (b Boxes) sketch() *sketch {
	const axis = 4
	s, size, scale := &sketch{}, b.largest(), b.scale()
	s.write(0, 0, "height", faint)
	for _, box := range b.Boxes {
		char, t := "·", faint
		if box.Leaves > 1 {
			char, t = shadeOf(scale.share(box.Leaves)), ""
		}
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
	s.footnote(fmt.Sprintf("leaves: · one or none  ░▒▓█ from 2 to %d", scale))
	var hardest []string
	for _, box := range b.hardest() {
		hardest = append(hardest, fmt.Sprintf("%d x %d (%d)", box.Width, box.Height, box.Leaves))
	}
	if len(hardest) > 0 {
		s.write(0, len(s.rows), "hardest: "+strings.Join(hardest, ", "), "")
	}
	return s
}
