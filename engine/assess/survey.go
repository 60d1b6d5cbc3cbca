package assess

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"
	"time"

	"kreski/certificates"
	"kreski/engine"
	"kreski/engine/check"
	"kreski/engine/keep"
	"kreski/model"
)

// SurveyOptions steer Survey.
type SurveyOptions struct {
	// These are as in Options.
	Threads                   int
	CacheDir, TempDir, Kernel string
	Warn                      func(message string)
	// Progress, if set, is told now and then of the work in hand.
	Progress func(text string)
	// OnGame, if set, is given the checked game of each distinct layout, with the
	// layout's index. A survey keeps no games, so that it can be long.
	OnGame func(index int, game model.Game) error
	// OnProof, if set, is given each checked proof, and may write its certificate during the call.
	OnProof func(proof check.Proof, write func(io.Writer) error) error
	// OnCertificate is OnProof for a keep.Keeper, which may save the certificate during the call.
	OnCertificate func(*keep.Certificate) error
}

// Row is what a survey established for one layout.
type Row struct {
	// Index is the layout's place in the list. SameAs is that of the first layout with
	// the same games, up to rotation, reflection and shift, which may be itself.
	Index, SameAs int
	// Symmetry is one of "none", "mirror", "diagonal", "half-turn", "quarter-turn",
	// "two mirrors", "two diagonals" and "full".
	Symmetry   string
	FirstMoves int
	// Lower is the score of a checked game.
	Lower int
	// Proof is checked, or nil if there is none. If its rules are Borrow, the bound
	// depends only on the number of dots.
	Proof *check.Proof
}

// Solved reports whether the ends meet.
func (r Row) Solved() bool { return r.Proof != nil && r.Proof.Bound == r.Lower }

// Survey assesses layouts within the context's deadline, or ten minutes without
// one. The rows are ranked by the best game. The end of the context is no error.
//
// The layouts that exhaustion can solve come first, the quickest first. The others
// share a search, and then one strip proof for each variant and number of dots.
func Survey(ctx context.Context, layouts []model.Layout, opts SurveyOptions) ([]Row, error) {
	ctx, cancel := context.WithTimeout(ctx, timeLeft(ctx))
	defer cancel()
	opts.Threads = threadsOrAll(opts.Threads)
	s := survey{layouts: layouts, opts: opts}
	open, err := s.describe()
	if err != nil {
		return nil, err
	}
	if open, err = s.exhaustSmall(ctx, open); err != nil {
		return nil, err
	}
	budgets := s.budgets(open)
	if err := s.search(ctx, open, budgets); err != nil {
		return nil, err
	}
	if err := s.prove(ctx, budgets); err != nil {
		return nil, err
	}
	for i := range s.rows {
		row, first := &s.rows[i], s.rows[s.rows[i].SameAs]
		row.Lower, row.Proof = first.Lower, first.Proof
	}
	slices.SortStableFunc(s.rows, func(a, b Row) int { return cmp.Compare(b.Lower, a.Lower) })
	return s.rows, nil
}

type survey struct {
	layouts []model.Layout
	opts    SurveyOptions
	rows    []Row
}

// describe starts the rows, and returns the indices of the distinct layouts.
func (s *survey) describe() (distinct []int, err error) {
	seen := map[string]int{}
	for i, layout := range s.layouts {
		row, err := Describe(layout)
		if err != nil {
			return nil, fmt.Errorf("layout %d, %q: %w", i+1, layout.Name, err)
		}
		claim := layout.Claim()
		key := fmt.Sprint(claim.Variant, claim.Rules, claim.Budget, model.Canonical(claim.Start))
		if _, known := seen[key]; !known {
			seen[key], distinct = i, append(distinct, i)
		}
		row.Index, row.SameAs = i, seen[key]
		s.rows = append(s.rows, row)
	}
	return distinct, nil
}

func (s *survey) newRun(ctx context.Context, claim model.Claim, name string) *run {
	opts := Options{Threads: s.opts.Threads, CacheDir: s.opts.CacheDir, TempDir: s.opts.TempDir, Kernel: s.opts.Kernel}
	if s.opts.Warn != nil {
		opts.Warn = func(message string) { s.opts.Warn(name + ": " + message) }
	}
	if s.opts.Progress != nil {
		opts.Progress = func(p Progress) { s.opts.Progress(name + ": " + p.Text) }
	}
	return newRun(ctx, claim, opts)
}

// exhaustSmall solves what it can in its part of the time, and returns the rest.
func (s *survey) exhaustSmall(ctx context.Context, distinct []int) (open []int, err error) {
	// An exhaustion settles both ends for good, so it gets most of the time if it can use it.
	ctx, cancel := withShare(ctx, 0.7)
	defer cancel()
	type job struct {
		index     int
		positions float64
	}
	var later []job
	for done, i := range distinct {
		if _, err := Proves(certificates.Exhaustion, s.layouts[i].Claim()); err != nil || ctx.Err() != nil {
			continue
		}
		positions, err := engine.EstimatePositions(ctx, s.layouts[i].Claim())
		switch fair := timeLeft(ctx).Seconds() / float64(len(distinct)-done); {
		case err == nil && exhaustionSeconds(positions, s.opts.Threads) > fair:
			later = append(later, job{i, positions})
		case err == nil:
			err = s.exhaust(ctx, i, positions)
		}
		if err != nil && !stopped(err) {
			return nil, err
		}
	}
	slices.SortStableFunc(later, func(a, b job) int { return cmp.Compare(a.positions, b.positions) })
	for _, job := range later {
		if ctx.Err() != nil || exhaustionSeconds(job.positions, s.opts.Threads) > timeLeft(ctx).Seconds() {
			break
		}
		if err := s.exhaust(ctx, job.index, job.positions); err != nil {
			return nil, err
		}
	}
	return slices.DeleteFunc(distinct, func(i int) bool { return s.rows[i].Solved() }), nil
}

func (s *survey) exhaust(ctx context.Context, i int, positions float64) error {
	r := s.newRun(ctx, s.layouts[i].Claim(), s.layouts[i].Name)
	solving, cancel := withShare(ctx, solveShare)
	defer cancel()
	if _, err := r.exhaust(ctx, solving, positions); err != nil || r.result.Proof == nil {
		return err
	}
	return cmp.Or(s.keepGame(i, r), s.keepProof([]int{i}, r))
}

func (s *survey) keepGame(i int, r *run) error {
	s.rows[i].Lower = r.result.Lower()
	if s.opts.OnGame == nil {
		return nil
	}
	return s.opts.OnGame(i, *r.result.Game)
}

// keepProof gives the run's proof, if it has one, to those layouts, and closes it.
func (s *survey) keepProof(indices []int, r *run) error {
	defer func() { _ = r.result.Close() }() // the certificate was only read
	if r.result.Proof == nil {
		return nil
	}
	proof := *r.result.Proof
	for _, i := range indices {
		if err := cmp.Or(proof.Covers(s.layouts[i].Claim()), agree(s.rows[i].Lower, proof.Bound)); err != nil {
			return err
		}
		s.rows[i].Proof = &proof
	}
	var err error
	if s.opts.OnProof != nil {
		err = s.opts.OnProof(proof, r.result.WriteCertificate)
	}
	if s.opts.OnCertificate != nil && err == nil {
		err = s.opts.OnCertificate(r.result.certificate)
	}
	return err
}

// budgetGroup is the layouts that one strip proof bounds.
type budgetGroup struct {
	claim   model.Claim
	indices []int
}

// budgets groups the layouts that strips can bound, the smallest budget first: its
// proof may end early, and leave its time to the others.
func (s *survey) budgets(open []int) []budgetGroup {
	var groups []budgetGroup
	for _, i := range open {
		claim, err := Proves(certificates.Strips, s.layouts[i].Claim())
		if err != nil {
			continue
		}
		at := slices.IndexFunc(groups, func(g budgetGroup) bool { return g.claim.Variant == claim.Variant && g.claim.Budget == claim.Budget })
		if at < 0 {
			at, groups = len(groups), append(groups, budgetGroup{claim: claim})
		}
		groups[at].indices = append(groups[at].indices, i)
	}
	slices.SortStableFunc(groups, func(a, b budgetGroup) int { return cmp.Compare(a.claim.Budget, b.claim.Budget) })
	return groups
}

// search gives each layout the same time, so that the ranking is fair.
func (s *survey) search(ctx context.Context, open []int, budgets []budgetGroup) error {
	share := 1.0
	for _, group := range budgets {
		if len(keep.Cache{Dir: s.opts.CacheDir}.Proofs(group.claim)) == 0 {
			share = 0.5
			break
		}
		share = 0.75 // a cached proof needs only its check
	}
	ctx, cancel := withShare(ctx, share)
	defer cancel()
	for done, i := range open {
		r := s.newRun(ctx, s.layouts[i].Claim(), s.layouts[i].Name)
		r.doing(Searching, "", "looking for a game")
		if err := r.search(ctx, timeLeft(ctx)/time.Duration(len(open)-done), s.opts.Threads); err != nil {
			return err
		}
		if err := s.keepGame(i, r); err != nil {
			return err
		}
	}
	return nil
}

func (s *survey) prove(ctx context.Context, budgets []budgetGroup) error {
	for done, group := range budgets {
		if stopped(ctx.Err()) {
			break
		}
		ctx, cancel := withShare(ctx, 1/float64(len(budgets)-done))
		r := s.newRun(ctx, group.claim, fmt.Sprintf("%v with %d dots", group.claim.Variant, group.claim.Budget))
		if err := r.stripsOnce(ctx); err != nil {
			r.warnf("the proof failed: %v", err) // the other figures still stand
		}
		cancel()
		if err := s.keepProof(group.indices, r); err != nil {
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
	if err != nil {
		return err
	}
	return r.untilSettled(ctx, r.takeCachedGame, r.takeOwnCachedProof,
		func(ctx context.Context) error { return r.takeWiderCachedProof(ctx, jobs) },
		func(ctx context.Context) error {
			if ctx.Err() != nil || r.cachedCheck > part(timeLeft(ctx), slight) {
				return nil
			}
			return r.untilSettled(ctx, r.firstSearch, func(ctx context.Context) error { return r.attempt(ctx, jobs[0]) })
		})
}
