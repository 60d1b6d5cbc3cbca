package check

import (
	"slices"

	"kreski/model"
)

// paper is the unbounded grid that games are replayed on. A point is created
// when it is first looked at, so there is no edge to run into.
type paper struct {
	variant model.Variant
	spots   map[model.Point]*spot
}

// spot is a grid point on the paper.
type spot struct {
	at  model.Point
	dot bool
	// taken says, for each direction, that a drawn line holds this spot.
	taken [model.Directions]bool
	// reported says that a walk has listed the spot as a new dot.
	reported bool
}

// stroke is a line on the paper, drawn or not.
type stroke struct {
	model.Line
	spots []*spot
	// holds are the spots that no other line of this direction may hold. In the
	// disjoint variants they are all of its spots. In the touching ones the last
	// is left out, so each stands for the unit step that leaves it, and two lines
	// share no step exactly when they have at most an end point in common.
	holds []*spot
}

func newPaper(v model.Variant, start []model.Point) *paper {
	p := &paper{variant: v, spots: map[model.Point]*spot{}}
	for _, at := range start {
		p.spot(at).dot = true
	}
	return p
}

func (p *paper) spot(at model.Point) *spot {
	if p.spots[at] == nil {
		p.spots[at] = &spot{at: at}
	}
	return p.spots[at]
}

func (p *paper) stroke(l model.Line) *stroke {
	s := &stroke{Line: l}
	for _, at := range l.Points(p.variant) {
		s.spots = append(s.spots, p.spot(at))
	}
	s.holds = s.spots
	if p.variant.Touching() {
		s.holds = s.spots[:len(s.spots)-1]
	}
	return s
}

// strokesThrough lists the lines through a spot that stay inside a region.
func (p *paper) strokesThrough(s *spot, region *model.Region) (lines []*stroke) {
	outside := func(s *spot) bool { return !region.Contains(s.at) }
	for d := range model.Directions {
		for k := range p.variant.Length() {
			line := p.stroke(model.Line{From: s.at.Step(d, -k), Dir: d})
			if !slices.ContainsFunc(line.spots, outside) {
				lines = append(lines, line)
			}
		}
	}
	return lines
}

func (s *stroke) lacksAtMost(dots int) bool {
	for _, spot := range s.spots {
		if !spot.dot {
			if dots--; dots < 0 {
				return false
			}
		}
	}
	return true
}

// free reports whether the line keeps clear of the drawn lines of its direction.
func (s *stroke) free() bool {
	for _, spot := range s.holds {
		if spot.taken[s.Dir] {
			return false
		}
	}
	return true
}

// setDrawn draws or erases the line, and leaves its dots alone.
func (s *stroke) setDrawn(drawn bool) {
	for _, spot := range s.holds {
		spot.taken[s.Dir] = drawn
	}
}
