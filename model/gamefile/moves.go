package gamefile

import (
	"fmt"
	"slices"
	"strings"

	"kreski/model"
	"kreski/model/internal/text"
)

var errTooManyMoves = fmt.Errorf("there are more moves than the limit of %d", model.MaxMoves)

// addMove appends a move, if it is within the limits.
func addMove(g *model.Game, m model.Move) error {
	if len(g.Moves) == model.MaxMoves {
		return errTooManyMoves
	}
	g.Moves = append(g.Moves, m)
	return checkMove(m, g.Variant)
}

// checkMoves refuses to write what could not be read back.
func checkMoves(g model.Game) error {
	if len(g.Moves) > model.MaxMoves {
		return errTooManyMoves
	}
	for i, m := range g.Moves {
		if err := checkMove(m, g.Variant); err != nil {
			return fmt.Errorf("move %d: %w", i+1, err)
		}
	}
	return nil
}

func checkMove(m model.Move, v model.Variant) error {
	switch {
	case m.Line.Dir >= model.Directions:
		return fmt.Errorf("unknown direction %d", m.Line.Dir)
	case !m.Line.From.InRange() || !m.Line.End(v).InRange():
		return fmt.Errorf("the line is past the limit of %d for a coordinate", model.MaxCoordinate)
	case len(m.Dots) > v.Length():
		return fmt.Errorf("a line of %d points cannot add %d dots", v.Length(), len(m.Dots))
	}
	return nil
}

// warnOfScore points out a stated score that the moves do not bear out.
func warnOfScore(src *text.Source, line int, stated string, g model.Game) {
	if n, err := text.Integer(stated); err != nil || n != g.Score() {
		src.Warnf(line, "the file gives the score as %s, but it has %d moves", text.Quote(stated), g.Score())
	}
}

func withoutComment(line string) string {
	data, _, _ := strings.Cut(line, "#")
	return strings.TrimSpace(data)
}

// lineAt is the number of the line that holds the byte at offset.
func lineAt(content string, offset int) int { return 1 + strings.Count(content[:offset], "\n") }

// crossMove is a move as Pentasol and MSR see it: one new dot, and its index
// along the line, with the cross at (0,0).
type crossMove struct {
	dot   model.Point
	dir   model.Direction
	index int
}

func (m crossMove) move(fileLine int) model.Move {
	line := model.Line{From: m.dot.Step(m.dir, -m.index), Dir: m.dir}
	return model.Move{Line: line, Dots: []model.Point{m.dot}, FileLine: fileLine}
}

// startsFromCross allows a shift. The cross has every rotation and reflection.
func startsFromCross(g model.Game) bool {
	return slices.Equal(model.Canonical(g.Start), model.Canonical(model.Cross(g.Variant).Dots))
}

// crossMoves works out each move's new dot, where the game leaves it unstated.
func crossMoves(g model.Game) ([]crossMove, error) {
	origin, _ := model.Bounds(g.Start)
	present := make(map[model.Point]bool, len(g.Start)+len(g.Moves))
	for _, p := range g.Start {
		present[p] = true
	}
	moves := make([]crossMove, len(g.Moves))
	for i, m := range g.Moves {
		points, added := m.Line.Points(g.Variant), m.Dots
		if added == nil {
			added = slices.DeleteFunc(slices.Clone(points), func(p model.Point) bool { return present[p] })
		}
		if len(added) != 1 || !slices.Contains(points, added[0]) {
			return nil, fmt.Errorf("move %d does not add exactly one dot on its line, which this format needs", i+1)
		}
		present[added[0]] = true
		moves[i] = crossMove{added[0].Sub(origin), m.Line.Dir, slices.Index(points, added[0])}
	}
	return moves, nil
}
