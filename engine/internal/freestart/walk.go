// Package freestart looks for long standard games when the start is free, and only
// its number of dots is fixed. It lets a game drift on an empty board, so that the
// loans are the start.
package freestart

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"kreski/engine/internal/board"
	"kreski/engine/internal/drift"
	"kreski/model"
)

const (
	// stagesPerLine and sweepsPerStage set the length of a walk.
	stagesPerLine, sweepsPerStage = 5, 512
	// margin is how far a walk may take the game.
	margin = 12
)

// Walk anneals from a legal standard game, and returns the longest game that it met
// from a start with no more dots, a late one among equals. The first tenth of the walk
// does not count, so the result may be shorter than the game given. It reports false
// if it met none, or cannot hold the game.
func Walk(ctx context.Context, game model.Game, random *rand.Rand) (model.Game, bool) {
	if game.Score() == 0 {
		return game, false
	}
	grid, err := emptyGridAround(game)
	if err != nil {
		return game, false
	}
	set := drift.New(grid.NewBoard(), random.Uint64())
	set.Load(grid.Steps(game))

	// No one climate suits every game, so each walk draws its own.
	between := func(lo, hi float64) float64 { return lo * math.Pow(hi/lo, random.Float64()) }
	c := drift.Climate{Temperature: between(0.35, 0.9), Spring: between(0.05, 0.4), Allowance: len(game.Start)}
	c.Price = max(float64(game.Score())/float64(len(game.Start)), 6*c.Temperature)
	var best []board.Step
	stages := stagesPerLine * game.Score()
	for stage := 0; stage < stages && ctx.Err() == nil; stage++ {
		// The price follows demand, which keeps the walk about the allowance.
		c.Price += 0.03 * float64(min(max(set.Loans()-c.Allowance, -2), 2))
		set.SetClimate(c)
		least := len(best)
		keep := func() {
			if set.Loans() <= c.Allowance && set.Lines() >= least && stage >= stages/10 {
				best, least = set.Steps(best[:0]), set.Lines()+1
			}
		}
		for range sweepsPerStage {
			set.Sweep(keep)
		}
	}
	return withStart(grid.Game(best)), best != nil
}

// emptyGridAround returns a grid that has room for a game, but lacks its start.
func emptyGridAround(game model.Game) (*board.Grid, error) {
	dots := slices.Clone(game.Start)
	for _, move := range game.Moves {
		dots = append(dots, move.Line.From, move.Line.End(game.Variant))
	}
	return board.NewGrid(model.Claim{Variant: game.Variant, Rules: model.Standard}, dots, margin)
}

// withStart gives a game the dots that its lines need, and that no move adds.
func withStart(game model.Game) model.Game {
	has := map[model.Point]bool{}
	for _, move := range game.Moves {
		has[move.Dots[0]] = true
	}
	for _, move := range game.Moves {
		for _, p := range move.Line.Points(game.Variant) {
			if !has[p] {
				game.Start, has[p] = append(game.Start, p), true
			}
		}
	}
	game.Start = model.Sorted(game.Start)
	return game
}
