package survey

import (
	"context"
	"slices"
	"time"

	"kreski/internal/clock"
)

// assessBudgets gives every budget a short turn for a rough interval, and then long ones
// to solve as many as it can. The smallest go first, so that their games start the larger off.
// Any time that the provers cannot use goes to a search in the barred ones.
func (s *survey) assessBudgets(ctx context.Context) error {
	for done, sub := range s.budgets {
		fair := clock.Left(ctx) / time.Duration(len(s.budgets)-done)
		if err := s.takeTurn(ctx, sub, min(fair, max(fair/5, time.Second), 5*time.Second)); err != nil {
			return err
		}
	}
	// A second round uses what is left when the last budgets of the first are solved early.
	for range 2 {
		if err := s.solveBudgets(ctx, slices.DeleteFunc(slices.Clone(s.budgets), (*subject).pastProving)); err != nil {
			return err
		}
	}
	barred := slices.DeleteFunc(slices.Clone(s.budgets), func(sub *subject) bool { return !sub.barred || sub.solved() })
	return s.each(ctx, barred, func(sub *subject, t turn) error {
		return s.done(sub, s.assessor.Search(ctx, s.task(sub, t.threads), t.span))
	})
}

func (sub *subject) pastProving() bool { return sub.solved() || sub.barred }

// solveBudgets gives the next of a league half of that league's time, until one needs
// more than that. The larger ones will too, and get only an equal share.
func (s *survey) solveBudgets(ctx context.Context, open []*subject) error {
	const worthwhile = 100 * time.Millisecond
	stuck := map[league]bool{}
	for done, sub := range open {
		if clock.Left(ctx) < worthwhile {
			break
		}
		hopeful := map[league]bool{}
		for _, other := range open[done:] {
			if !stuck[other.league()] && other.Interval().Proof != nil {
				hopeful[other.league()] = true
			}
		}
		shares := len(open) - done
		if hopeful[sub.league()] {
			shares = min(shares, 2*len(hopeful))
		}
		if err := s.takeTurn(ctx, sub, clock.Left(ctx)/time.Duration(shares)); err != nil {
			return err
		}
		stuck[sub.league()] = stuck[sub.league()] || !sub.pastProving()
	}
	return nil
}

// takeTurn works on a budget for a span of time.
func (s *survey) takeTurn(ctx context.Context, sub *subject, span time.Duration) error {
	if sub.pastProving() || ctx.Err() != nil {
		return nil
	}
	// A check that overran the survey's end would be dropped.
	ctx, cancel := context.WithTimeout(ctx, min(span, clock.Part(clock.Left(ctx), 0.97)))
	defer cancel()
	barred, err := s.assessor.Bound(ctx, s.task(sub, s.Threads))
	sub.reached, sub.barred = true, barred
	return s.done(sub, err)
}
