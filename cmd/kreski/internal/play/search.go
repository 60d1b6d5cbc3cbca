package play

import (
	"context"
	"math/rand/v2"
	"net/http"

	"kreski/cmd/kreski/internal/anyfile"
	"kreski/engine"
	"kreski/engine/check"
	"kreski/model"
)

// search looks for the best way on from a game, or for a better drawing.
func (s *server) search(w http.ResponseWriter, r *http.Request) error {
	req, game, err := read(r)
	if err != nil {
		return err
	}
	// Some games with lines of four never end, so the search stops at what the page holds.
	opts := engine.SearchOptions{Threads: s.threads, Seed: rand.Uint64(), Target: maxLines, KeepMoves: game.Rules != model.Borrow}
	if from := anyfile.Proper(game); from.Score() > 0 && check.Game(from) == nil {
		opts.From = &from
	}
	return run(w, r, &s.running, req, func(ctx context.Context, publish func(sheet)) (sheet, error) {
		opts.OnBest = func(best model.Game) { publish(inPlaceOf(game, best)) }
		found, err := engine.Search(ctx, game.Claim(), opts)
		if err != nil {
			return sheet{}, err
		}
		return inPlaceOf(game, found.Game), check.Game(found.Game)
	})
}

// inPlaceOf returns the sheet of a game that was found from old. A drawing could
// lie anywhere, so it is moved onto the old one.
func inPlaceOf(old, found model.Game) sheet {
	found.Moves = fitting(found)
	s := sheetOf(found)
	if found.Rules != model.Borrow || len(old.Start) == 0 {
		return s
	}
	shift := middle(old.Start).Sub(middle(s.Dots))
	for i := range s.Dots {
		s.Dots[i] = s.Dots[i].Add(shift)
	}
	for i := range s.Lines {
		s.Lines[i].From = s.Lines[i].From.Add(shift)
	}
	return s
}

// fitting returns as many of a game's first moves as the page holds.
func fitting(g model.Game) []model.Move {
	if g.Rules == model.Borrow {
		return g.Moves
	}
	lo, hi := model.Bounds(g.Start)
	for i, move := range g.Moves {
		lo, hi = model.Bounds([]model.Point{lo, hi, move.Line.From, move.Line.End(g.Variant)})
		if i == maxLines || tooWide(lo, hi) {
			return g.Moves[:i]
		}
	}
	return g.Moves
}

func middle(dots []model.Point) model.Point {
	lo, hi := model.Bounds(dots)
	return model.Point{X: (lo.X + hi.X) >> 1, Y: (lo.Y + hi.Y) >> 1}
}
