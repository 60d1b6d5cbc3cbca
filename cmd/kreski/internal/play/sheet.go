package play

import (
	"encoding/json"
	"fmt"
	"slices"

	"kreski/cmd/kreski/internal/anyfile"
	"kreski/cmd/kreski/internal/drawing"
	"kreski/cmd/kreski/internal/picture"
	"kreski/engine/check"
	"kreski/model"
)

// What a browser can draw and store with ease.
const (
	maxLines = 5000
	maxSpan  = 500
)

// sheet is a position as the page and the server exchange it.
type sheet struct {
	Variant model.Variant `json:"variant"`
	Rules   model.Rules   `json:"rules"`
	Budget  int           `json:"budget"`
	// Dots is the start, or under borrowing rules every dot.
	Dots  []model.Point `json:"dots"`
	Lines []line        `json:"lines"`
	Notes model.Notes   `json:"notes"`
}

// line is [x, y, direction] in JSON.
type line model.Line

func (l line) MarshalJSON() ([]byte, error) {
	return fmt.Appendf(nil, "[%d,%d,%d]", l.From.X, l.From.Y, l.Dir), nil
}

func (l *line) UnmarshalJSON(data []byte) error {
	var n []int
	if json.Unmarshal(data, &n) != nil || len(n) != 3 || n[2] < 0 || n[2] >= int(model.Directions) || !(model.Point{X: n[0], Y: n[1]}).InRange() {
		return fmt.Errorf("a line is [x, y, direction], not %.40q", data)
	}
	*l = line{From: model.Point{X: n[0], Y: n[1]}, Dir: model.Direction(n[2])}
	return nil
}

func sheetOf(g model.Game) sheet {
	s := sheet{Variant: g.Variant, Rules: g.Rules, Budget: g.Budget, Dots: append([]model.Point{}, g.Start...), Lines: []line{}, Notes: g.Notes}
	for _, move := range g.Moves {
		s.Lines = append(s.Lines, line(move.Line))
	}
	if g.Rules == model.Borrow {
		s.Dots = append(s.Dots[:0], dotsOf(g)...)
	}
	return s
}

// dotsOf lists the dots of g's final position, in reading order.
func dotsOf(g model.Game) []model.Point {
	var points []model.Point
	for _, dot := range picture.OfGame(g).Dots() {
		points = append(points, dot.At)
	}
	return model.Sorted(points)
}

// game returns the sheet's game, if it is legal and fits the page. A drawing may
// be over its budget, and keeps all of its dots in Start.
func (s sheet) game() (model.Game, error) {
	g := model.Game{Variant: s.Variant, Rules: s.Rules, Start: s.Dots, Notes: s.Notes}
	if err := (model.Layout{Variant: s.Variant, Rules: s.Rules, Dots: s.Dots}).Validate(); err != nil {
		return g, err
	}
	for _, l := range s.Lines {
		g.Moves = append(g.Moves, model.Move{Line: model.Line(l)})
	}
	var err error
	if s.Rules == model.Borrow {
		g.Budget, g.Moves = s.Budget, linesOn(g)
		err = g.Claim().Validate()
	} else if err = check.Game(g); err == nil && g.Score() > maxLines {
		err = fmt.Errorf("the game has %d lines, and the page holds %d", g.Score(), maxLines)
	}
	if err != nil {
		return g, err
	}
	if lo, hi := model.Bounds(dotsOf(g)); tooWide(lo, hi) {
		return g, fmt.Errorf("the dots span %d x %d points, and the page holds %d a side", hi.X-lo.X+1, hi.Y-lo.Y+1, maxSpan)
	}
	return g, nil
}

func tooWide(lo, hi model.Point) bool { return max(hi.X-lo.X, hi.Y-lo.Y) >= maxSpan }

// linesOn returns all the lines that fit a drawing's dots. The drawing's own
// lines stand until its dots are edited, so that an opened file looks as it was.
func linesOn(g model.Game) []model.Move {
	own := anyfile.Proper(g)
	own.Budget = model.MaxBudget
	if slices.Equal(dotsOf(own), model.Sorted(g.Start)) && check.Game(own) == nil {
		return g.Moves
	}
	return drawing.On(g.Variant, g.Start).Lines()
}
