package assess

import (
	"cmp"
	"context"
	"math/rand/v2"
	"time"

	"kreski/engine"
	"kreski/model"
)

// searchShare is the part of a run's processor time that goes to the lower end.
// Most of a search's gain comes early, and a prover can use all that it gets.
const searchShare = 0.1

func searchable(claim model.Claim) bool { return claim.Case == nil && !claim.ExactBudget }

func emptyGame(claim model.Claim) model.Game {
	if claim.Rules == model.Borrow {
		return model.Game{Variant: claim.Variant, Rules: claim.Rules, Budget: claim.Budget}
	}
	return model.Game{Variant: claim.Variant, Rules: claim.Rules, Start: model.Sorted(claim.Start)}
}

// glance is the time for a first look at the lower end: a second, or less for a small start.
func glance(claim model.Claim) time.Duration {
	size := min(float64(max(claim.Budget, 6))/30, 1)
	return part(time.Second, size*size)
}

// firstSearch gives the provers a floor, and catches most false targets.
func (r *run) firstSearch(ctx context.Context) error {
	r.doing("looking for a game")
	return r.search(ctx, min(glance(r.claim), part(timeLeft(ctx), searchShare/2)), r.opts.Threads)
}

// laterSearch uses the rest of the search's share, on all cores if it is alone, and
// otherwise on few and for longer. A run with a target has no use for it.
func (r *run) laterSearch(ctx context.Context, alone bool) error {
	if r.opts.Target != nil {
		return nil
	}
	span, threads := part(timeLeft(ctx), searchShare)-glance(r.claim), r.opts.Threads
	if alone {
		r.doing("looking for a game")
	} else {
		threads = max(int(float64(threads)*searchShare), 1)
		span = part(span, float64(r.opts.Threads)/float64(threads))
	}
	return r.search(ctx, span, threads)
}

// search looks for a longer game for a span of time, or until one settles the run.
func (r *run) search(ctx context.Context, span time.Duration, threads int) error {
	if !searchable(r.claim) {
		return nil
	}
	opts := engine.SearchOptions{Threads: threads, Seed: rand.Uint64()}
	if span <= 0 || ctx.Err() != nil {
		// Even a run with no time left can afford one game, and 0 would mislead.
		if r.lower() > 0 {
			return nil
		}
		ctx, span, opts.Threads, opts.Playouts = context.WithoutCancel(ctx), 20*time.Millisecond, 1, 1
	}
	ctx, cancel := context.WithTimeout(ctx, span)
	defer cancel()
	var failure error
	r.update(func() { opts.From = r.result.Game })
	opts.Progress = func(engine.SearchProgress) { r.update(func() {}) }
	var nextOffer time.Time
	opts.OnBest = func(game model.Game) {
		// Where games grow without end, a check of each would starve the search.
		if game.Score() > 1000 && time.Now().Before(nextOffer) {
			return
		}
		nextOffer = time.Now().Add(time.Second)
		if failure = cmp.Or(failure, r.offerGame(game, Found)); failure != nil || r.settled() && !r.targetMet() {
			cancel()
		}
	}
	found, err := engine.Search(ctx, r.claim, opts)
	if err = cmp.Or(err, failure); err != nil {
		return err
	}
	if found.Limit != "" {
		r.warnf("the search stopped early: %s", found.Limit)
	}
	return r.offerGame(found.Game, Found)
}

// proveWhileSearching runs a prover, with the later search beside it.
func (r *run) proveWhileSearching(ctx context.Context, prove func(context.Context) error) error {
	if r.opts.Threads == 1 {
		if err := r.laterSearch(ctx, true); err != nil || r.settled() {
			return err
		}
		return prove(ctx)
	}
	searching, stop := context.WithCancel(ctx)
	searched := make(chan error, 1)
	go func() { searched <- r.laterSearch(searching, false) }()
	err := prove(ctx)
	// A prover that ends early, with the claim still open, leaves the search its share.
	if err != nil || r.settled() {
		stop()
	}
	defer stop()
	return cmp.Or(err, <-searched)
}
