// Package race holds what the threads of a search share: the best game so far,
// the playouts left, and the decision to stop.
package race

import (
	"context"
	"math"
	"sync"
	"sync/atomic"

	"kreski/model"
)

// Rules say when a search is over, and who hears of its games.
type Rules struct {
	// Playouts and Target are zero for no limit.
	Playouts int64
	Target   int
	OnBest   func(model.Game)
}

// Race is one search. Its methods are safe for concurrent use.
type Race struct {
	rules    Rules
	ctx      context.Context
	over     atomic.Bool
	playouts atomic.Int64
	score    atomic.Int64

	mutex sync.Mutex
	best  model.Game
}

// New starts a race in which first is the game to beat.
func New(ctx context.Context, first model.Game, rules Rules) *Race {
	if rules.Playouts == 0 {
		rules.Playouts = math.MaxInt64
	}
	if rules.Target == 0 {
		rules.Target = math.MaxInt
	}
	r := &Race{rules: rules, ctx: ctx, best: first}
	r.score.Store(int64(first.Score()))
	r.over.Store(first.Score() >= rules.Target)
	return r
}

// Aside starts another race, which ends with this one's context.
func (r *Race) Aside(first model.Game, rules Rules) *Race { return New(r.ctx, first, rules) }

// Take asks for leave to make up to n playouts. It grants none once the race is over.
func (r *Race) Take(n int) int {
	for !r.Over() {
		spent := r.playouts.Load()
		granted := min(int64(n), r.rules.Playouts-spent)
		if r.playouts.CompareAndSwap(spent, spent+granted) {
			return int(granted)
		}
	}
	return 0
}

// Over reports whether there is nothing more to search for, or nothing to do it with.
func (r *Race) Over() bool {
	return r.over.Load() || r.ctx.Err() != nil || r.playouts.Load() >= r.rules.Playouts
}

// End stops every thread at its next Take.
func (r *Race) End() { r.over.Store(true) }

// Playouts is the number granted so far.
func (r *Race) Playouts() int64 { return r.playouts.Load() }

// Score is the score of the best game.
func (r *Race) Score() int { return int(r.score.Load()) }

// Offer keeps a game if it beats the best. Check Score first, to save building it.
func (r *Race) Offer(game model.Game) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if game.Score() <= r.best.Score() {
		return
	}
	r.best = game
	r.score.Store(int64(game.Score()))
	if game.Score() >= r.rules.Target {
		r.End()
	}
	if r.rules.OnBest != nil {
		r.rules.OnBest(game)
	}
}

// Best is the best game so far.
func (r *Race) Best() model.Game {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	return r.best
}
