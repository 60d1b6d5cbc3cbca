package check

import (
	"errors"
	"math"
	"strings"
	"testing"

	"kreski/model"
)

func dotsAlongX(xs ...int) []model.Point {
	dots := []model.Point{}
	for _, x := range xs {
		dots = append(dots, model.Point{X: x})
	}
	return dots
}

func movesAlongX(xs ...int) []model.Move {
	var moves []model.Move
	for _, from := range dotsAlongX(xs...) {
		moves = append(moves, model.Move{Line: model.Line{From: from}})
	}
	return moves
}

func TestGame(t *testing.T) {
	type game = model.Game
	four, seven := dotsAlongX(0, 1, 2, 3), dotsAlongX(0, 1, 2, 3, 5, 6, 7)
	full := dotsAlongX(0, 1, 2, 3, 4, 5, 6, 10, 11, 12)
	for name, test := range map[string]struct {
		game  game
		fault string
	}{
		"no moves":        {game{}, ""},
		"touching":        {game{Start: seven, Moves: movesAlongX(0, 4)}, ""},
		"touching in 5D":  {game{Variant: model.Disjoint5, Start: seven, Moves: movesAlongX(0, 4)}, "move 2: the line from (4,0) to (8,0) shares a point"},
		"touching before": {game{Variant: model.Disjoint5, Start: dotsAlongX(-3, -2, -1, 0, 1, 2, 3), Moves: movesAlongX(0, -4)}, "shares a point"},
		"overlap":         {game{Start: seven, Moves: movesAlongX(-1, 2)}, "overlaps an earlier horizontal line"},
		"4T":              {game{Variant: model.Touching4, Start: dotsAlongX(0, 1, 2, 4, 5), Moves: movesAlongX(0, 3)}, ""},
		"4D":              {game{Variant: model.Disjoint4, Start: dotsAlongX(0, 1, 2, 4, 5), Moves: movesAlongX(0, 3)}, "which 4D forbids"},
		"no new dot":      {game{Start: full, Moves: movesAlongX(0)}, "adds no dot"},
		"two new dots":    {game{Start: four, Moves: movesAlongX(1)}, "lacks the 2 dots [(4,0) (5,0)]"},
		"file line":       {game{Start: four, Moves: []model.Move{{Line: model.Line{Dir: model.Rising}, FileLine: 7}}}, "move 1, on line 7 of the file"},
		"stated dot":      {game{Start: four, Moves: []model.Move{{Dots: dotsAlongX(4)}}}, ""},
		"wrong dot":       {game{Start: four, Moves: []model.Move{{Dots: dotsAlongX(3)}}}, "says that it adds the dot (3,0)"},
		"dot twice":       {game{Start: four, Moves: []model.Move{{Dots: dotsAlongX(4, 4)}}}, "says that it adds"},
		"no dot stated":   {game{Start: four, Moves: []model.Move{{Dots: dotsAlongX()}}}, "says that it adds no dot"},

		"rack pays":         {game{Rules: model.Bonus, Start: full, Moves: movesAlongX(0, 10)}, ""},
		"rack is empty":     {game{Rules: model.Bonus, Start: full, Moves: movesAlongX(10, 0)}, "move 1: the line from (10,0) to (14,0) lacks the 2 dots"},
		"rack is spent":     {game{Rules: model.Bonus, Start: full, Moves: movesAlongX(0, 10, 4)}, "move 3"},
		"bonus line twice":  {game{Rules: model.Bonus, Start: full, Moves: movesAlongX(0, 0)}, "overlaps"},
		"within budget":     {game{Rules: model.Borrow, Budget: 7, Moves: movesAlongX(0, 4)}, ""},
		"over budget":       {game{Rules: model.Borrow, Budget: 6, Moves: movesAlongX(0, 4)}, "needs a budget of 7, not 6"},
		"drawing overlaps":  {game{Rules: model.Borrow, Budget: 9, Moves: movesAlongX(0, 3)}, "overlaps"},
		"drawing and start": {game{Rules: model.Borrow, Budget: 4, Start: four, Moves: movesAlongX(0)}, "no start"},

		"start repeats": {game{Start: dotsAlongX(1, 1)}, "given twice"},
		"variant":       {game{Variant: 4}, "unknown variant"},
		"rules":         {game{Rules: 3}, "unknown variant or rules"},
		"direction":     {game{Moves: []model.Move{{Line: model.Line{Dir: 4}}}}, "direction"},
		"far start":     {game{Rules: model.Borrow, Budget: 4, Moves: movesAlongX(math.MaxInt)}, "past the limit"},
		"far end":       {game{Rules: model.Borrow, Budget: 4, Moves: movesAlongX(model.MaxCoordinate - 3)}, "past the limit"},
		"too long":      {game{Moves: make([]model.Move, model.MaxMoves+1)}, "the limit is 100000"},
	} {
		err := Game(test.game)
		if _, isRejection := errors.AsType[*Rejection](err); test.fault == "" && err != nil {
			t.Errorf("%s: %v", name, err)
		} else if test.fault != "" && (!isRejection || !strings.Contains(err.Error(), test.fault)) {
			t.Errorf("%s: got %v, want a rejection with %q", name, err, test.fault)
		}
	}
}
