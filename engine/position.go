// Package engine plays Morpion Solitaire. A Position follows one game move by
// move, Search looks for long games and drawings, and Solve visits every position
// of a small start. It has its own rules: package check says whether what it
// returns is legal.
package engine

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"

	"kreski/engine/internal/board"
	"kreski/model"
)

// Position is a standard or bonus game in progress. It stores only dots and
// lines, so it has no edge. It is not safe for concurrent use.
type Position struct {
	game   model.Game
	region *model.Region
	dots   map[model.Point]bool
	drawn  map[model.Line]bool
}

// NewPosition returns the layout's start. Play stays inside region, unless it is nil.
func NewPosition(layout model.Layout, region *model.Region) (*Position, error) {
	return Replay(model.Game{Variant: layout.Variant, Rules: layout.Rules, Start: layout.Dots}, region)
}

// Replay returns the position after a game's moves, which Undo can take back.
// It reads only their lines. Play stays inside region, unless it is nil.
func Replay(g model.Game, region *model.Region) (*Position, error) {
	if g.Rules == model.Borrow {
		return nil, errors.New("a drawing under borrowing rules has no order of moves, and so no positions")
	}
	claim := model.Claim{Variant: g.Variant, Rules: g.Rules, Budget: len(g.Start), Start: g.Start, Region: region}
	if err := claim.Validate(); err != nil {
		return nil, err
	}
	return replay(g, region)
}

// replay also takes a drawing, whose rack may go below zero.
func replay(g model.Game, region *model.Region) (*Position, error) {
	p := &Position{
		game:   model.Game{Variant: g.Variant, Rules: g.Rules, Budget: g.Budget, Start: slices.Clone(g.Start)},
		region: region,
		dots:   map[model.Point]bool{},
		drawn:  map[model.Line]bool{},
	}
	for _, dot := range g.Start {
		p.dots[dot] = true
	}
	for i, move := range g.Moves {
		if _, err := p.Play(move.Line); err != nil {
			return nil, fmt.Errorf("move %d: %w", i+1, err)
		}
	}
	return p, nil
}

// Score is the number of lines drawn.
func (p *Position) Score() int { return len(p.game.Moves) }

// Rack is the number of dots earned and not yet placed. It is 0 under standard rules.
func (p *Position) Rack() int { return len(p.game.Start) + p.Score() - len(p.dots) }

// HasDot reports whether there is a dot at a point.
func (p *Position) HasDot(at model.Point) bool { return p.dots[at] }

// Dots lists the dots in reading order.
func (p *Position) Dots() []model.Point {
	return slices.SortedFunc(maps.Keys(p.dots), model.Point.Compare)
}

// Game returns a copy of the game so far, with the dots of every move stated.
func (p *Position) Game() model.Game {
	g := p.game
	g.Start, g.Moves = slices.Clone(g.Start), slices.Clone(g.Moves)
	for i := range g.Moves {
		g.Moves[i].Dots = slices.Clone(g.Moves[i].Dots)
	}
	return g
}

// Anywhere reports whether the rack pays for a whole line of new dots. Without
// a region there are then infinitely many moves.
func (p *Position) Anywhere() bool { return p.Rack()+1 >= p.game.Variant.Length() }

// Moves lists the legal moves with the dots that they add, by first point and
// direction. If there are infinitely many (see Anywhere), it lists those that
// pass through a dot. Play accepts the others too.
func (p *Position) Moves() []model.Move {
	length := p.game.Variant.Length()
	dotsOn := make(map[model.Line]int, 8*len(p.dots))
	for d := range model.Directions {
		if p.Anywhere() && p.region != nil {
			for _, from := range p.region.Points() {
				dotsOn[model.Line{From: from, Dir: d}] = 0
			}
		}
		for dot := range p.dots {
			for k := range length {
				dotsOn[model.Line{From: dot.Step(d, -k), Dir: d}]++
			}
		}
	}
	var moves []model.Move
	for line, dots := range dotsOn {
		if p.affords(length-dots) && p.inside(line) && !p.overlaps(line) {
			moves = append(moves, model.Move{Line: line, Dots: p.missing(line)})
		}
	}
	slices.SortFunc(moves, func(a, b model.Move) int {
		return cmp.Or(a.Line.From.Compare(b.Line.From), cmp.Compare(a.Line.Dir, b.Line.Dir))
	})
	return moves
}

// Play draws a line and adds the dots that it lacks. If that is illegal, it says
// why and changes nothing.
func (p *Position) Play(line model.Line) (model.Move, error) {
	v := p.game.Variant
	switch {
	case line.Dir >= model.Directions:
		return model.Move{}, errors.New("the line's direction is none of the four")
	case !line.From.InRange() || !line.End(v).InRange():
		return model.Move{}, fmt.Errorf("the line is past the limit of %d for a coordinate", model.MaxCoordinate)
	case p.Score() >= model.MaxMoves:
		return model.Move{}, fmt.Errorf("the game has reached the limit of %d moves", model.MaxMoves)
	}
	missing := p.missing(line)
	if fault := p.fault(line, len(missing)); fault != "" {
		return model.Move{}, fmt.Errorf("the line from %v to %v %s", line.From, line.End(v), fault)
	}
	for _, dot := range missing {
		p.dots[dot] = true
	}
	p.drawn[line] = true
	p.game.Moves = append(p.game.Moves, model.Move{Line: line, Dots: missing})
	return model.Move{Line: line, Dots: slices.Clone(missing)}, nil
}

// Undo takes back the last move, and reports whether there was one.
func (p *Position) Undo() bool {
	last := p.Score() - 1
	if last < 0 {
		return false
	}
	for _, dot := range p.game.Moves[last].Dots {
		delete(p.dots, dot)
	}
	delete(p.drawn, p.game.Moves[last].Line)
	p.game.Moves = p.game.Moves[:last]
	return true
}

func (p *Position) fault(line model.Line, missing int) string {
	switch {
	case !p.inside(line):
		return "leaves the region"
	case p.overlaps(line) && p.game.Variant.Touching():
		return "overlaps an earlier line"
	case p.overlaps(line):
		return "shares a point with an earlier line of its direction"
	case p.affords(missing):
		return ""
	case missing == 0:
		return "adds no dot"
	}
	return fmt.Sprintf("lacks %d dots, and the move has only %d", missing, p.Rack()+1)
}

// missing lists the line's empty points. It is never nil, which would leave them unstated.
func (p *Position) missing(line model.Line) []model.Point {
	return slices.DeleteFunc(line.Points(p.game.Variant), p.HasDot)
}

func (p *Position) affords(missing int) bool {
	return missing == 1 || p.game.Rules == model.Borrow || p.game.Rules == model.Bonus && missing <= p.Rack()+1
}

func (p *Position) inside(line model.Line) bool { return board.Inside(line, p.game.Variant, p.region) }

func (p *Position) overlaps(line model.Line) bool {
	reach := p.game.Variant.Length() - 1
	if p.game.Variant.Touching() {
		reach--
	}
	for k := -reach; k <= reach; k++ {
		if p.drawn[model.Line{From: line.From.Step(line.Dir, k), Dir: line.Dir}] {
			return true
		}
	}
	return false
}
