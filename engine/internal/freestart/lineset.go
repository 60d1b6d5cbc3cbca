// Package freestart looks for long standard games when the start is free, and only
// its number of dots is fixed.
//
// Played backwards, a game loses one line at a time, each with a point that no
// other remaining line covers. So a set of lines is a game from some start exactly
// when it can be peeled in that way, and that start has as many dots as the set has
// points less lines. Taking one line off never stops another from coming off, so any
// order of peeling decides it. The search walks among such sets, and never has to
// choose a start or an order.
package freestart

import (
	"slices"

	"kreski/model"
)

// line is the cell of a line's first point, times four, plus its direction.
type line int32

const none line = -1

func (l line) cell() int32 { return int32(l) >> 2 }
func (l line) dir() int32  { return int32(l) & 3 }

type cell struct {
	cover int32 // how many lines pass through
	mix   line  // the exclusive or of those lines, which names a lone one
}

// lineSet is a set of lines that do not overlap, on a grid with a rim that none may enter.
type lineSet struct {
	variant model.Variant
	origin  model.Point
	width   int32
	step    [4]int32
	// length is a line's points, and reach how many of them it keeps from others of its direction.
	length, reach int32

	cells  []cell
	rim    []bool
	holder []line  // by cell and direction, like a line
	place  []int32 // a line's index in lines
	lines  []line
	points int

	peeled []line // scratch for peel, as is lone
	lone   []int32
}

// newLineSet returns nil if the game is spread too wide for a grid.
func newLineSet(game model.Game) *lineSet {
	const margin, widest = 20, 400
	points := slices.Clone(game.Start)
	for _, move := range game.Moves {
		points = append(points, move.Line.From, move.Line.End(game.Variant))
	}
	lo, hi := model.Bounds(points)
	origin, end := lo.Sub(model.Point{X: margin, Y: margin}), hi.Add(model.Point{X: margin, Y: margin})
	width, height := end.X-origin.X+1, end.Y-origin.Y+1
	if max(width, height) > widest || !origin.InRange() || !end.InRange() {
		return nil
	}
	size := width * height
	s := &lineSet{
		variant: game.Variant, origin: origin, width: int32(width), length: int32(game.Variant.Length()),
		cells: make([]cell, size), rim: make([]bool, size), holder: slices.Repeat([]line{none}, 4*size), place: make([]int32, 4*size),
	}
	if s.reach = s.length; game.Variant.Touching() {
		s.reach--
	}
	for d := range model.Directions {
		s.step[d] = int32(d.Unit().Y*width + d.Unit().X)
	}
	for i := range s.rim {
		x, y := i%width, i/width
		s.rim[i] = min(x, y, width-1-x, height-1-y) < 5
	}
	for _, move := range game.Moves {
		from := move.Line.From.Sub(origin)
		s.add(line(4*(from.Y*width+from.X) + int(move.Line.Dir)))
	}
	return s
}

func (s *lineSet) point(cell int32) model.Point {
	return s.origin.Add(model.Point{X: int(cell % s.width), Y: int(cell / s.width)})
}

// deficit is the number of dots that the set needs at its start.
func (s *lineSet) deficit() int { return s.points - len(s.lines) }

func (s *lineSet) add(l line) {
	s.place[l], s.lines = int32(len(s.lines)), append(s.lines, l)
	s.points += s.mark(l, 1, 0)
	s.hold(l, l)
}

func (s *lineSet) remove(l line) {
	last := s.lines[len(s.lines)-1]
	s.lines[s.place[l]], s.place[last] = last, s.place[l]
	s.lines = s.lines[:len(s.lines)-1]
	s.points -= s.mark(l, -1, 1)
	s.hold(l, none)
}

// mark changes the cover of a line's points, and counts those that had the cover was.
func (s *lineSet) mark(l line, change, was int32) (count int) {
	for k, at := int32(0), l.cell(); k < s.length; k, at = k+1, at+s.step[l.dir()] {
		c := &s.cells[at]
		if c.cover == was {
			count++
		}
		c.cover += change
		c.mix ^= l
	}
	return count
}

// covered counts the line's points that have exactly that cover.
func (s *lineSet) covered(l line, cover int32) (count int) {
	for k, at := int32(0), l.cell(); k < s.length; k, at = k+1, at+s.step[l.dir()] {
		if s.cells[at].cover == cover {
			count++
		}
	}
	return count
}

func (s *lineSet) hold(l, by line) {
	for k := range s.reach {
		s.holder[l+line(4*k*s.step[l.dir()])] = by
	}
}

// rivals returns the lines that overlap l at each of its ends. No other can, since all have one length.
func (s *lineSet) rivals(l line) (first, last line) {
	return s.holder[l], s.holder[l+line(4*(s.reach-1)*s.step[l.dir()])]
}

// peel reports whether the set is a game. If so, peeled holds its moves from the last
// to the first, and visit, unless nil, has been given each with its dot.
func (s *lineSet) peel(visit func(l line, dot int32)) bool {
	s.peeled, s.lone = s.peeled[:0], s.lone[:0]
	expose := func(l line) {
		for k, at := int32(0), l.cell(); k < s.length; k, at = k+1, at+s.step[l.dir()] {
			if s.cells[at].cover == 1 {
				s.lone = append(s.lone, at)
			}
		}
	}
	for _, l := range s.lines {
		expose(l)
	}
	for next := 0; next < len(s.lone); next++ {
		if dot := s.lone[next]; s.cells[dot].cover == 1 {
			l := s.cells[dot].mix
			s.mark(l, -1, 0)
			s.peeled = append(s.peeled, l)
			expose(l)
			if visit != nil {
				visit(l, dot)
			}
		}
	}
	for _, l := range s.peeled {
		s.mark(l, 1, 0)
	}
	return len(s.peeled) == len(s.lines)
}

// game orders the set, and finds its start.
func (s *lineSet) game() model.Game {
	game := model.Game{Variant: s.variant}
	played := map[model.Point]bool{}
	s.peel(func(l line, dot int32) {
		move := model.Move{Line: model.Line{From: s.point(l.cell()), Dir: model.Direction(l.dir())}, Dots: []model.Point{s.point(dot)}}
		game.Moves, played[s.point(dot)] = append(game.Moves, move), true
	})
	slices.Reverse(game.Moves)
	for at, c := range s.cells {
		if p := s.point(int32(at)); c.cover > 0 && !played[p] {
			game.Start = append(game.Start, p)
		}
	}
	return game
}
