package play

import (
	"net/http"

	"kreski/cmd/kreski/internal/drawing"
	"kreski/cmd/kreski/internal/picture"
	"kreski/engine"
	"kreski/model"
)

// view is all that the page needs to draw a position, and to know what a click means.
type view struct {
	Length int           `json:"length"`
	Dots   []picture.Dot `json:"dots"`
	Lines  []drawnLine   `json:"lines"`

	Moves []legalMove `json:"moves"`
	Rack  int         `json:"rack"`
	// Anywhere says that Moves lacks the lines that pass through no dot.
	Anywhere bool `json:"anywhere"`

	Gains      []drawing.Gain `json:"gains"`
	BudgetLeft int            `json:"budgetLeft"`
}

type drawnLine struct {
	Line  line `json:"line"`
	Shade int  `json:"shade"`
}

type legalMove struct {
	Line line          `json:"line"`
	Dots []model.Point `json:"dots"`
}

func position(w http.ResponseWriter, r *http.Request) error {
	req, game, err := read(r)
	if err != nil {
		return err
	}
	board := picture.OfGame(game)
	v := view{
		Length: game.Variant.Length(), Dots: append([]picture.Dot{}, board.Dots()...),
		Lines: []drawnLine{}, Moves: []legalMove{}, Gains: []drawing.Gain{},
	}
	for i, shade := range board.Shades() {
		v.Lines = append(v.Lines, drawnLine{line(game.Moves[i].Line), shade})
	}
	if game.Rules == model.Borrow {
		v.Gains = drawing.On(game.Variant, game.Start).Gains()
		v.BudgetLeft = game.Budget + game.Score() - len(game.Start)
		return reply(w, v)
	}
	p, err := engine.Replay(game, nil)
	if err != nil {
		return err
	}
	v.Rack, v.Anywhere = p.Rack(), p.Anywhere()
	for _, move := range legalMoves(p, game.Variant, req.Through) {
		v.Moves = append(v.Moves, legalMove{line(move.Line), append([]model.Point{}, move.Dots...)})
	}
	return reply(w, v)
}

// legalMoves lists the position's moves, or if through is not nil those through that point.
func legalMoves(p *engine.Position, v model.Variant, through *model.Point) []model.Move {
	if through == nil {
		return p.Moves()
	}
	var moves []model.Move
	for d := range model.Directions {
		for k := range v.Length() {
			if move, err := p.Play(model.Line{From: through.Step(d, -k), Dir: d}); err == nil {
				moves = append(moves, move)
				p.Undo()
			}
		}
	}
	return moves
}
