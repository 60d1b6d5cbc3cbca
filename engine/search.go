package engine

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"sync"

	"kreski/engine/internal/anneal"
	"kreski/engine/internal/board"
	"kreski/engine/internal/breed"
	"kreski/engine/internal/mould"
	"kreski/engine/internal/race"
	"kreski/engine/starts"
	"kreski/internal/cores"
	"kreski/internal/tick"
	"kreski/model"
)

// SearchOptions tune Search.
type SearchOptions struct {
	// Threads is the number of cores to use. Zero means all.
	Threads int
	// Seed, with one thread and a limit on Playouts, repeats a search exactly.
	Seed uint64
	// Playouts ends the search after that many games have been tried, or as much other
	// work, or under borrowing rules that many changes to a drawing. Zero means no limit.
	Playouts int64
	// Target ends the search at that score. Zero means none.
	Target int
	// From is a game to continue from: the result is at least as long. It must be
	// legal under the claim, whatever variant and rules it names itself.
	From *model.Game
	// KeepMoves makes every game begin with all the moves of From, for a hint or to
	// finish a game. Otherwise the search may change any of them.
	KeepMoves bool
	// Start constrains the start, in a claim about any. That then has just as many dots as the
	// budget, and its bounding box at (0,0) unless dots are kept. The start of From must meet the
	// constraints, after a shift if need be.
	Start starts.Constraints
	// OnBest, if not nil, is given each game that is longer than all before it,
	// one call at a time. It must not change the game, and holds up a thread.
	OnBest func(model.Game)
	// Progress, if not nil, is called now and then, perhaps during OnBest.
	Progress func(SearchProgress)
}

// SearchProgress is how far a search has come.
type SearchProgress struct {
	Score    int
	Playouts int64
}

// SearchResult is the best that a search found.
type SearchResult struct {
	Game     model.Game
	Playouts int64
	// Optimal says that the search ended early because nothing is longer. It is the
	// engine's word, and comes with no proof.
	Optimal bool
	// Limit, if not empty, names the limit that ended the search. Game is legal,
	// and may have moves left.
	Limit string
}

// Search looks for a long game of the claim, or a drawing under borrowing rules,
// until the context ends or an option says to stop. The end of the context is not
// an error. If the claim is about any start, each game brings its own, which may
// have fewer dots than the budget.
func Search(ctx context.Context, claim model.Claim, opts SearchOptions) (SearchResult, error) {
	first, err := firstGame(claim, opts)
	if err != nil {
		return SearchResult{}, err
	}
	opts.Threads = cores.OrAll(opts.Threads)
	if !opts.Start.Free() {
		return searchConstrained(ctx, claim, first, opts)
	}
	return runSearch(ctx, claim, nil, first, opts), nil
}

// runSearch is Search from the game to beat. The moulds are nil unless the start has constraints.
func runSearch(ctx context.Context, claim model.Claim, moulds mould.Moulds, first model.Game, opts SearchOptions) SearchResult {
	r := race.New(ctx, first, race.Rules{Playouts: opts.Playouts, Target: opts.Target, OnBest: opts.OnBest})
	if opts.Progress != nil {
		defer tick.Every(progressInterval, func() { opts.Progress(SearchProgress{r.Score(), r.Playouts()}) })()
	}
	var result SearchResult
	if claim.Rules == model.Borrow {
		result.Optimal, result.Limit = anneal.Begin(r, claim)
		onThreads(opts, func(random *rand.PCG) { anneal.Run(r, claim, rand.New(random)) })
	} else if claim.AnyStart {
		result.Optimal, result.Limit = searchAnyStart(ctx, r, claim, moulds, opts)
	} else if result.Optimal = !opts.KeepMoves && solveIfTiny(ctx, r, claim); !result.Optimal {
		result.Optimal, result.Limit = searchGames(r, claim, nil, opts)
	}
	result.Game, result.Playouts = r.Best(), r.Playouts()
	return result
}

func onThreads(opts SearchOptions, run func(*rand.PCG)) {
	var threads sync.WaitGroup
	for thread := range opts.Threads {
		threads.Go(func() { run(rand.NewPCG(opts.Seed, uint64(thread))) })
	}
	threads.Wait()
}

// solveIfTiny spares a start with few positions the whole of the time allowed.
func solveIfTiny(ctx context.Context, r *race.Race, claim model.Claim) bool {
	const tiny = 100_000
	if guess, err := estimateUpTo(ctx, claim, tiny); err != nil || guess > tiny {
		return false
	}
	// The guess may be far too low.
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	solution, err := Solve(ctx, claim, SolveOptions{Threads: 1, Progress: func(positions int64) {
		if positions > 10*tiny {
			cancel()
		}
	}})
	if err != nil || !solution.Complete {
		return false
	}
	r.Offer(solution.Best)
	return true
}

// searchAnyStart has nothing to find if the budget is too small for a line.
func searchAnyStart(ctx context.Context, r *race.Race, claim model.Claim, moulds mould.Moulds, opts SearchOptions) (optimal bool, limit string) {
	switch {
	case claim.Budget < claim.Variant.Length()-1:
		return true, ""
	case moulds != nil:
		return false, searchMoulded(r, claim, moulds, opts)
	case claim.Rules == model.Bonus:
		return false, searchFreeBonus(ctx, r, claim, opts)
	}
	return searchGames(r, claim, nil, opts)
}

// room lists the points that a grid must hold: those of the best game, and for a free
// start a square that is about as large as a good game will be.
func room(claim model.Claim, moulds mould.Moulds, best model.Game) (points []model.Point) {
	for _, m := range moulds {
		points = append(append(points, m.Centre()), m.Kept...)
	}
	points = append(points, newDots(best)...)
	if !claim.AnyStart {
		return points
	}
	points = append(points, best.Start...)
	lo, hi := model.Bounds(points)
	reach := min(claim.Budget/4, 100)
	for y := -reach; y <= reach; y++ {
		points = append(points, model.Point{X: (lo.X+hi.X)/2 + y, Y: (lo.Y+hi.Y)/2 + y})
	}
	return points
}

// newDots lists the dots that a game's moves add.
func newDots(game model.Game) (dots []model.Point) {
	for _, move := range game.Moves {
		dots = append(dots, move.Dots...)
	}
	return dots
}

// searchGames searches on larger and larger grids, each time from the best game so far.
func searchGames(r *race.Race, claim model.Claim, moulds mould.Moulds, opts SearchOptions) (optimal bool, limit string) {
	fixed := 0
	if opts.KeepMoves {
		fixed = r.Score()
	}
	for margin := firstMargin; !r.Over(); margin *= 2 {
		best := r.Best()
		grid, err := board.NewGrid(claim, room(claim, moulds, best), margin)
		if err != nil {
			return false, err.Error()
		}
		job := breed.NewJob(r, grid, fixed, moulds)
		onThreads(opts, job.Run)
		if job.TooLong.Load() {
			return false, fmt.Sprintf("play passes the limit of %d moves for a game", model.MaxMoves)
		} else if job.Forced.Load() {
			// A full rack can reach parts of a region that the grid leaves out.
			p, err := Replay(best, claim.Region)
			return err == nil && len(p.Moves()) == 0, ""
		}
	}
	return false, ""
}

// firstGame validates a search, and returns the game to beat.
func firstGame(claim model.Claim, opts SearchOptions) (model.Game, error) {
	game := claim.EmptyGame()
	switch err := claim.Validate(); {
	case err != nil:
		return game, err
	case claim.ExactBudget || claim.Case != nil:
		return game, errors.New("a search cannot keep to an exact budget or a case")
	case opts.Playouts < 0 || opts.Target < 0:
		return game, errors.New("the playouts and the target cannot be negative")
	case opts.KeepMoves && claim.Rules == model.Borrow:
		return game, errors.New("a drawing under borrowing rules has no first moves to keep")
	case opts.KeepMoves && claim.AnyStart:
		return game, errors.New("the first moves cannot be kept while the start is free")
	case opts.From == nil:
		return game, nil
	case claim.AnyStart && len(opts.From.Start) > claim.Budget:
		return game, fmt.Errorf("the game to continue from has a start of %d dots, and the budget is %d", len(opts.From.Start), claim.Budget)
	case claim.AnyStart:
		game.Start = opts.From.Start
	}
	game.Moves = opts.From.Moves
	game, err := restate(game, claim.Region)
	if err != nil {
		return game, fmt.Errorf("the game to continue from is not legal here: %w", err)
	}
	return game, nil
}

// restate returns a legal game or drawing with the dots of every move stated.
func restate(game model.Game, region *model.Region) (model.Game, error) {
	p, err := replay(game, region)
	if err != nil {
		return game, err
	}
	if game.Rules == model.Borrow && -p.Rack() > game.Budget {
		return game, fmt.Errorf("it needs a budget of %d, not %d", -p.Rack(), game.Budget)
	}
	return p.Game(), nil
}
