package assess

import (
	"context"
	"slices"
	"time"

	"kreski/certificates"
	"kreski/engine/assess/internal/survey"
	"kreski/internal/clock"
	"kreski/internal/cores"
	"kreski/model"
)

// For the fields of these types, see go doc kreski/engine/assess/internal/survey.
type (
	// SurveyOptions steer Survey.
	SurveyOptions = survey.Options
	// Row is what a survey established for one layout or budget.
	Row = survey.Row
	// NamedGame is a game and what to call it.
	NamedGame = survey.NamedGame
	// Standing is what is proved of a layout's place.
	Standing = survey.Standing
	// ImproveOptions steer Improve.
	ImproveOptions = survey.ImproveOptions
	// Edit is a change to one dot.
	Edit = survey.Edit
	// EditKind is a way to change one.
	EditKind = survey.EditKind
)

// The standings, and the kinds of edit.
const (
	Best   = survey.Best
	Behind = survey.Behind
	Open   = survey.Open

	Add    = survey.Add
	Remove = survey.Remove
	Move   = survey.Move
)

// Survey assesses layouts and budgets within the context's deadline, or ten minutes without
// one. It returns the layouts by rank within each variant and rule set, and then the budgets.
// The end of the context is no error, and ends the survey within a second: a proof whose check
// needs longer is dropped. An error that comes with rows has cost only their improvement.
//
// Every game and proof counts for each row that it holds for. docs/layouts.md says how
// the time is shared.
func Survey(ctx context.Context, layouts []model.Layout, opts SurveyOptions) ([]Row, error) {
	opts.Threads = cores.OrAll(opts.Threads)
	return survey.Run(ctx, assessor{}, layouts, opts)
}

// Edits lists every change of these kinds to one dot of a layout, with new dots within two
// points of its box. The layouts are the one given, and then each that the edits give, once up
// to symmetry and shift.
func Edits(layout model.Layout, kinds ...EditKind) ([]model.Layout, []Edit, error) {
	return survey.Edits(layout, kinds)
}

// Improve looks for a start with as many dots as the game's, and a longer game from
// it, until the context ends, which is no error. It returns the longest checked
// game, whose Start is the new layout, or the game given if it found none longer.
//
// A longer game does not prove a start better: only an upper bound for the old one can.
func Improve(ctx context.Context, game model.Game, opts ImproveOptions) (model.Game, error) {
	return survey.Improve(ctx, game, opts)
}

// assessor does a survey's tasks, each in a run of its own.
type assessor struct{}

func runFor(ctx context.Context, t survey.Task, only func(job) bool) *run {
	return newRun(ctx, brief{account: t.Account, only: only, enough: t.Enough, abandon: t.Abandon, Options: Options{
		Target: t.Target, Threads: t.Threads, CacheDir: t.CacheDir, TempDir: t.TempDir, Kernel: t.Kernel,
		Warn: t.Warn, Progress: func(p Progress) { t.Progress(p.Text) },
	}})
}

func isAnytime(j job) bool { return j.anytime }

func (assessor) Provers(ctx context.Context, claim model.Claim) (own time.Duration, shared *model.Claim) {
	jobs, _, _ := plan(ctx, question{claim: claim, threads: 1}, "", isAnytime) // with an error there are none
	if at := slices.IndexFunc(jobs, func(j job) bool { return j.name == certificates.Strips }); at >= 0 {
		shared = &jobs[at].proved
	}
	if !isLarge(claim) && slices.ContainsFunc(jobs, func(j job) bool { return j.proved.HasStart() }) {
		own = smallStartTime(claim)
	}
	return own, shared
}

func (assessor) Recall(ctx context.Context, t survey.Task) error {
	var jobs []job
	r := runFor(ctx, t, isAnytime)
	wider := func(ctx context.Context) error { return r.takeWiderCachedProof(ctx, jobs) }
	return r.work(ctx, r.takeCachedGame, r.takeOwnCachedProof, r.planning(&jobs), wider)
}

func (assessor) Exhaust(ctx context.Context, t survey.Task, span time.Duration) (needs time.Duration, err error) {
	r := runFor(ctx, t, func(j job) bool { return !j.anytime })
	var jobs []job
	if err := r.planning(&jobs)(ctx); err != nil || len(jobs) == 0 {
		return 0, err
	} else if jobs[0].seconds > span.Seconds() {
		return clock.Part(time.Second, min(jobs[0].seconds, 1e9)), nil
	}
	if t.OneOfMany && jobs[0].quick() {
		r.CacheDir = ""
	}
	// An estimate can be far too low.
	ctx, cancel := context.WithTimeout(ctx, max(10*span, time.Second))
	defer cancel()
	return 0, r.work(ctx, r.takeCachedGame, r.takeOwnCachedProof, func(ctx context.Context) error { return r.attempt(ctx, jobs[0]) })
}

func (assessor) Search(ctx context.Context, t survey.Task, span time.Duration) error {
	if t.OneOfMany && span < time.Second {
		t.CacheDir = ""
	}
	r := runFor(ctx, t, nil)
	r.report(doing(Searching, "looking for a game"))
	return r.work(ctx, r.takeCachedGame, func(ctx context.Context) error { return r.search(ctx, span, r.Threads) })
}

func (assessor) Prove(ctx context.Context, t survey.Task) error {
	var jobs []job
	r := runFor(ctx, t, func(j job) bool { return j.anytime && j.proved.HasStart() == t.Account.Claim().HasStart() })
	prove := func(ctx context.Context) error { return r.attemptAll(ctx, jobs) }
	return r.work(ctx, r.takeOwnCachedProof, r.planning(&jobs), when(!r.claim.HasStart(), r.firstSearch), prove)
}

func (assessor) Bound(ctx context.Context, t survey.Task) (barred bool, err error) {
	r := runFor(ctx, t, nil)
	r.sharing = true
	err = r.bound(ctx, nil)
	return r.barred(), err
}
