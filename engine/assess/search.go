package assess

import (
	"cmp"
	"context"
	"math/rand/v2"
	"time"

	"golang.org/x/sync/errgroup"

	"kreski/engine"
	"kreski/internal/clock"
	"kreski/model"
)

// searchShare is the part of a run's processor time that goes to the lower end.
// Most of a search's gain comes early, and a prover can use all that it gets.
const searchShare = 0.1

// A run with a target is there for the proof. Its search gets the first of these shares while
// its game is close to the target, which it may then meet or refute, and otherwise the second.
const closeShare, farShare = 0.05, 0.01

func searchable(claim model.Claim) bool { return claim.RestrictedOnlyBy(model.InRegion) }

// glance is the time for a first look at the lower end: a second, or less for a small start.
func glance(claim model.Claim) time.Duration {
	size := min(float64(max(claim.Budget, 6))/30, 1)
	return clock.Part(time.Second, size*size)
}

// firstSearch gives the provers a floor, and catches most false targets.
func (r *run) firstSearch(ctx context.Context) error {
	r.report(doing(Searching, "looking for a game"))
	span := min(glance(r.claim), clock.Part(clock.Left(ctx), searchShare/2))
	if r.Target != nil {
		span /= time.Duration(min(usable(r.Threads), 4)) // the prover is waiting for these cores
	}
	return r.search(ctx, span, r.Threads)
}

// firstLook gives both ends a first value.
func (r *run) firstLook(ctx context.Context) error {
	if r.Threads == 1 {
		return r.untilSettled(ctx, r.firstSearch, r.firstBound)
	}
	var both errgroup.Group
	both.Go(func() error { return r.firstSearch(ctx) })
	both.Go(func() error { return r.firstBound(ctx) })
	return both.Wait()
}

// lastSearch uses the time that no prover can. Without a deadline, or if others wait, it takes only its share.
func (r *run) lastSearch(ctx context.Context) error {
	span := clock.Left(ctx)
	if _, limited := ctx.Deadline(); !limited || r.sharing && r.barred() {
		span = clock.Part(span, searchShare)
	}
	r.report(doing(Searching, "looking for a longer game"))
	return r.search(ctx, span, r.Threads)
}

// search looks for a longer game for a span of time, or until one settles the run.
func (r *run) search(ctx context.Context, span time.Duration, threads int) error {
	return r.searchWith(ctx, span, engine.SearchOptions{Threads: threads})
}

func (r *run) searchWith(ctx context.Context, span time.Duration, opts engine.SearchOptions) error {
	if !searchable(r.claim) {
		return nil
	}
	opts.Seed = rand.Uint64()
	if span <= 0 || ctx.Err() != nil {
		// Even a run with no time left can afford one game, and 0 would mislead.
		if r.lower() > 0 {
			return nil
		} else if r.claim.HasStart() {
			game, err := engine.RandomGame(context.WithoutCancel(ctx), r.claim)
			return cmp.Or(err, r.offerGame(game))
		}
		ctx, span, opts.Threads, opts.Playouts = context.WithoutCancel(ctx), 20*time.Millisecond, 1, 1
	}
	ctx, cancel := context.WithTimeout(ctx, span)
	defer cancel()
	var failure error
	if ends := r.ends(); ends.Lower() > 0 {
		opts.From = ends.Game
	}
	var nextOffer time.Time
	opts.OnBest = func(game model.Game) {
		// Where games grow without end, a check of each would starve the search.
		if game.Score() > 1000 && time.Now().Before(nextOffer) {
			return
		}
		nextOffer = time.Now().Add(time.Second)
		if failure = cmp.Or(failure, r.offerGame(game)); failure != nil || r.targetRefuted() || r.ends().Solved() {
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
	return r.offerGame(found.Game)
}

// whileSearching runs a prover, and gives the search its share of the time: beside it on
// a few cores, or before it if there is only one.
func (r *run) whileSearching(ctx context.Context, prove step) error {
	span := clock.Part(clock.Left(ctx), searchShare) - glance(r.claim)
	switch {
	case r.Target != nil:
		return beside(ctx, prove, r.searchForTarget)
	case span <= 0:
		return prove(ctx)
	case r.Threads == 1:
		r.report(doing(Searching, "looking for a game"))
		// A prover that ends early leaves the search the rest, so a short look will do for a small claim.
		first := func(ctx context.Context) error { return r.search(ctx, min(span, 20*glance(r.claim)), 1) }
		return r.untilSettled(ctx, first, prove)
	}
	threads := max(int(float64(r.Threads)*searchShare), 1)
	return beside(ctx, prove, func(ctx context.Context) error {
		return r.search(ctx, clock.Part(span, float64(r.Threads)/float64(threads)), threads)
	})
}

// beside runs a search until the prover ends.
func beside(ctx context.Context, prove, search step) error {
	searching, stop := context.WithCancel(ctx)
	defer stop()
	var both errgroup.Group
	both.Go(func() error { return search(searching) })
	both.Go(func() error { defer stop(); return prove(ctx) })
	return both.Wait()
}

// searchForTarget looks for a game as long as the target. Nobody knows how long the proof will
// take, so it searches in ever longer spells, and rests between them to keep to its share.
func (r *run) searchForTarget(ctx context.Context) error {
	opts := engine.SearchOptions{Target: *r.Target}
	// The first search counts as the first spell.
	for spell := glance(r.claim); searchable(r.claim) && r.lower() < opts.Target; {
		cores := float64(r.Threads) * farShare
		if opts.Target-r.lower() <= max(opts.Target/15, 3) {
			cores = float64(r.Threads) * closeShare
		}
		opts.Threads = max(int(cores), 1)
		select {
		case <-ctx.Done():
			return nil
		case <-time.After(clock.Part(spell, max(float64(opts.Threads)/cores-1, 0.01))):
		}
		spell = min(2*spell, time.Hour)
		if err := r.searchWith(ctx, spell, opts); err != nil || ctx.Err() != nil {
			return err
		}
	}
	return nil
}
