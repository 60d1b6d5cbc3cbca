package assess

import (
	"cmp"
	"context"
	"slices"
	"time"

	"kreski/model"
)

// A series is the budgets of one variant and rule set. Each is harder than the one before.
type series struct {
	variant model.Variant
	rules   model.Rules
}

func seriesOf(r surveyRun) series { return series{r.claim.Variant, r.claim.Rules} }

// assessBudgets gives every budget a short turn for a rough interval, and then long ones
// to solve as many as it can. The smallest go first, so that their games start the larger off.
func (s *survey) assessBudgets(ctx context.Context) error {
	var runs []surveyRun
	for done, sub := range s.budgets {
		if ctx.Err() != nil {
			break
		}
		r := s.newRun(ctx, sub, s.opts.Threads)
		runs, s.held = append(runs, r), append(s.held, r)
		fair := timeLeft(ctx) / time.Duration(len(s.budgets)-done)
		if err := s.takeTurn(ctx, r, min(fair, max(fair/5, time.Second), 5*time.Second)); err != nil {
			return err
		}
	}
	// A second round uses what is left when the last budgets of the first are solved early.
	for range 2 {
		runs = slices.DeleteFunc(runs, func(r surveyRun) bool { return r.subject.solved() })
		if err := s.solveBudgets(ctx, runs); err != nil {
			return err
		}
	}
	return nil
}

// solveBudgets gives the next of a series half of that series' time, until one is not
// solved in that. The larger ones will not be either, and get only an equal share.
func (s *survey) solveBudgets(ctx context.Context, runs []surveyRun) error {
	const worthwhile = 100 * time.Millisecond
	stuck := map[series]bool{}
	for done, r := range runs {
		if stopped(ctx.Err()) || timeLeft(ctx) < worthwhile {
			break
		}
		hopeful := map[series]bool{}
		for _, other := range runs[done:] {
			if !stuck[seriesOf(other)] && other.subject.proof != nil {
				hopeful[seriesOf(other)] = true
			}
		}
		shares := len(runs) - done
		if hopeful[seriesOf(r)] {
			shares = min(shares, 2*len(hopeful))
		}
		if err := s.takeTurn(ctx, r, timeLeft(ctx)/time.Duration(shares)); err != nil {
			return err
		}
		stuck[seriesOf(r)] = stuck[seriesOf(r)] || !r.subject.solved()
	}
	return nil
}

// takeTurn works on a budget for a span of time, and hands it over if that solves it.
func (s *survey) takeTurn(ctx context.Context, r surveyRun, span time.Duration) error {
	if r.subject.solved() {
		return nil
	}
	// A check that overran the survey's end would be dropped.
	ctx, cancel := context.WithTimeout(ctx, min(span, part(timeLeft(ctx), 0.97)))
	defer cancel()
	r.subject.reached = true
	if err := s.advance(ctx, r, r.bound); err != nil || !r.subject.solved() {
		return err
	}
	return cmp.Or(s.handOverGames([]*subject{r.subject}), s.handOver(r))
}
