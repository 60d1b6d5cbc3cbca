package assess

import (
	"cmp"
	"context"
	"slices"
	"time"

	"kreski/certificates"
	"kreski/engine/check"
	"kreski/engine/keep"
)

// assessStarts takes the rows with a start through their stages, the cheapest first.
func (s *survey) assessStarts(ctx context.Context) error {
	if err := s.playOnce(ctx); err != nil {
		return err
	}
	if err := s.solveSmall(ctx); err != nil {
		return err
	}
	own := slices.DeleteFunc(s.openStarts(), func(sub *subject) bool { return s.many() || !s.hasOwnProof(ctx, sub) })
	// With less than a few seconds, a proof of its own would not better the shared one.
	if timeLeft(ctx) < time.Duration(len(own))*4*time.Second {
		own = nil
	}
	if err := s.recall(ctx, own); err != nil {
		return err
	}
	own = slices.DeleteFunc(own, (*subject).solved)
	shared := s.sharedClaims(s.openStarts())
	searchShare := 1.0
	for _, sub := range shared {
		searchShare = min(searchShare, 0.75) // a cached proof needs only its check
		if len(keep.Cache{Dir: s.opts.CacheDir}.Proofs(sub.claim)) == 0 {
			searchShare = 0.5
		}
	}
	sharedShare := 1.0
	if len(own) > 0 {
		searchShare, sharedShare = 0.4, 0.25
	}
	if err := s.searchAlike(ctx, searchShare); err != nil {
		return err
	}
	if err := s.proveShared(ctx, shared, sharedShare); err != nil {
		return err
	}
	if err := s.proveEach(ctx, own); err != nil || s.many() || len(s.budgets) > 0 {
		return err
	}
	return s.searchAlike(ctx, 1) // in the time that no prover could use
}

// playOnce gives each start one random game, so that a survey that is cut short has few rows of 0.
func (s *survey) playOnce(ctx context.Context) error {
	playing, cancel := context.WithTimeout(s.overtime, max(part(timeLeft(ctx), 0.5), surveyGrace))
	defer cancel()
	return s.each(playing, len(s.families), func(i int, _ turn) error {
		for _, sub := range *s.families[i] {
			game, err := randomGame(playing, sub.claim)
			if err == nil {
				err = cmp.Or(check.Game(game), s.share(sub, game, nil))
			}
			if sub.reached = true; err != nil {
				return err
			}
		}
		return nil
	})
}

// solveSmall runs the methods that end in the truth: at once where that takes no more
// than a fair share of the time, and then the others, the quickest first.
func (s *survey) solveSmall(ctx context.Context) error {
	// They settle both ends for good, so they get most of the time if they can use it.
	ctx, cancel := withShare(ctx, 0.7)
	defer cancel()
	needs := make([]float64, len(s.rows)) // in seconds, for those put off
	err := s.each(ctx, len(s.families), func(i int, t turn) (err error) {
		for _, sub := range *s.families[i] {
			if needs[sub.index], err = s.solve(ctx, sub, t); err != nil {
				return err
			}
		}
		return s.handOverEarly(*s.families[i], (*subject).solved)
	})
	later := slices.DeleteFunc(slices.Clone(s.subjects), func(sub *subject) bool { return needs[sub.index] == 0 })
	slices.SortStableFunc(later, func(a, b *subject) int { return cmp.Compare(needs[a.index], needs[b.index]) })
	for _, sub := range later {
		if err != nil || ctx.Err() != nil {
			break
		}
		var unmet float64
		if unmet, err = s.solve(ctx, sub, turn{s.opts.Threads, timeLeft(ctx)}); unmet > 0 {
			break
		}
	}
	return err
}

// solve returns the seconds that the subject needs, if that is more than its turn has.
func (s *survey) solve(ctx context.Context, sub *subject, t turn) (needs float64, err error) {
	if !s.open(sub) {
		return 0, nil
	}
	r := s.newRun(ctx, sub, t.threads)
	r.only = func(m method) bool { return !m.anytime }
	jobs, err := r.plan(ctx)
	switch {
	case err != nil || len(jobs) == 0:
		return 0, err
	case jobs[0].seconds > t.span.Seconds():
		return jobs[0].seconds, nil
	case jobs[0].quick() && s.many():
		r.cache = keep.Cache{}
	}
	// An estimate can be far too low.
	ctx, cancel := context.WithTimeout(ctx, max(10*t.span, time.Second))
	defer cancel()
	attempt := func(ctx context.Context) error { return r.attempt(ctx, jobs[0]) }
	return 0, cmp.Or(s.advance(ctx, r, r.takeCachedGame, r.takeOwnCachedProof, attempt), s.handOver(r))
}

// openStarts lists the unsolved ones, by family.
func (s *survey) openStarts() (open []*subject) {
	for _, f := range s.families {
		open = append(open, *f...)
	}
	return slices.DeleteFunc(open, (*subject).solved)
}

// recall gives the open starts the cached proofs that are about them. A start that is yet to get
// a prover will check its proof then, unless that settles it now.
func (s *survey) recall(ctx context.Context, proverToCome []*subject) error {
	if s.many() {
		return nil
	}
	ctx, cancel := withShare(ctx, 0.7)
	defer cancel()
	for _, sub := range s.openStarts() {
		if ctx.Err() != nil || sub.solved() {
			continue
		}
		r := s.newRun(ctx, sub, s.opts.Threads)
		wanted := func(e keep.Entry) bool {
			return e.Claim.HasStart() && (e.Lines <= r.lower() || !slices.Contains(proverToCome, sub))
		}
		if !slices.ContainsFunc(r.cache.Proofs(sub.claim), func(e keep.Entry) bool { return e.Damage == nil && e.Claim.HasStart() }) {
			continue
		}
		takeProof := func(ctx context.Context) error { return r.takeCachedProof(ctx, wanted) }
		if err := cmp.Or(s.advance(ctx, r, r.takeCachedGame, takeProof), s.handOver(r)); err != nil {
			return err
		}
	}
	return nil
}

// searchAlike gives each open start the same time, so that the ranking is fair.
func (s *survey) searchAlike(ctx context.Context, share float64) error {
	ctx, cancel := withShare(ctx, share)
	defer cancel()
	open := s.openStarts()
	searched := make([]bool, len(s.rows))
	return s.each(ctx, len(open), func(i int, t turn) error {
		r := s.newRun(ctx, open[i], t.threads)
		if s.many() {
			r.cache = keep.Cache{}
		}
		err := s.advance(ctx, r, r.takeCachedGame, func(ctx context.Context) error {
			r.doing(Searching, "", "looking for a game")
			return r.search(ctx, t.span, t.threads)
		})
		s.mutex.Lock()
		open[i].reached, searched[open[i].index] = true, true
		s.mutex.Unlock()
		return cmp.Or(err, s.handOverEarly(*open[i].family, func(sub *subject) bool { return searched[sub.index] || sub.solved() }))
	})
}

// sharedClaims lists what strips would prove for the open starts, other than the survey's
// own budgets. The smallest come first: they may end early, and leave their time to the rest.
func (s *survey) sharedClaims(open []*subject) (shared []*subject) {
	listed := map[string]bool{}
	for _, sub := range s.budgets {
		listed[budgetName(sub.claim)] = true
	}
	for _, sub := range open {
		if claim, err := Proves(certificates.Strips, sub.claim); err == nil && !listed[budgetName(claim)] {
			listed[budgetName(claim)], shared = true, append(shared, &subject{index: -1, name: budgetName(claim), claim: claim})
		}
	}
	slices.SortStableFunc(shared, narrowerFirst)
	return shared
}

func (s *survey) proveShared(ctx context.Context, shared []*subject, share float64) error {
	ctx, cancel := withShare(ctx, share)
	defer cancel()
	// If the time will not go round, the largest come first, since their proofs cover the rest.
	const least = time.Second / 2
	if timeLeft(ctx) < time.Duration(len(shared))*least {
		slices.Reverse(shared)
	}
	for done, sub := range shared {
		if ctx.Err() != nil {
			break
		}
		proving, cancel := context.WithTimeout(ctx, max(timeLeft(ctx)/time.Duration(len(shared)-done), least))
		r := s.newRun(proving, sub, s.opts.Threads)
		err := cmp.Or(s.advance(proving, r, r.stripsOnce), s.handOver(r))
		if cancel(); err != nil {
			return err
		}
	}
	return nil
}

// stripsOnce takes the cached proof as it is, and makes one if there is none. It goes
// on from a cached one only if that is so slight that a hurried run must have left it.
func (r *run) stripsOnce(ctx context.Context) error {
	const slight = 0.01 // of the time left, for its check
	r.opts.Method = certificates.Strips
	jobs, err := r.plan(ctx)
	if err != nil || len(jobs) == 0 {
		return err
	}
	return r.untilSettled(ctx, r.takeCachedGame, r.takeOwnCachedProof,
		func(ctx context.Context) error { return r.takeWiderCachedProof(ctx, jobs) },
		func(ctx context.Context) error {
			if stopped(ctx.Err()) || r.cachedCheck > part(timeLeft(ctx), slight) {
				return nil
			}
			return r.untilSettled(ctx, r.firstSearch, func(ctx context.Context) error { return r.attempt(ctx, jobs[0]) })
		})
}

// hasOwnProof reports whether the most promising prover for a start is one that looks at it.
func (s *survey) hasOwnProof(ctx context.Context, sub *subject) bool {
	r := s.newRun(ctx, sub, s.opts.Threads)
	r.only = func(m method) bool { return m.anytime }
	jobs, _ := r.plan(ctx) // with an error there are none
	return len(jobs) > 0 && jobs[0].proved.HasStart()
}

// proveEach gives each start the same time for a proof of its own.
func (s *survey) proveEach(ctx context.Context, own []*subject) error {
	for done, sub := range own {
		if ctx.Err() != nil || sub.solved() {
			continue
		}
		proving, cancel := withShare(ctx, 1/float64(len(own)-done))
		r := s.newRun(proving, sub, s.opts.Threads)
		r.only = func(m method) bool {
			proved, _ := m.proves(sub.claim)
			return m.anytime && proved.HasStart()
		}
		err := cmp.Or(s.advance(proving, r, r.bound), s.handOver(r))
		if cancel(); err != nil {
			return err
		}
	}
	return nil
}
