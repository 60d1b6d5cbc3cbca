package assess

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"sync"
	"time"

	"kreski/certificates"
	"kreski/engine/keep"
	"kreski/engine/ledger"
	"kreski/internal/cores"
	"kreski/internal/tick"
	"kreski/model"
)

// A brief is what a run is to do. It does not change.
type brief struct {
	Options
	// account has the claim, and takes all that is found.
	account *ledger.Account
	// only, if set, narrows the jobs.
	only func(job) bool
	// enough is a bound that ends the run, though it is no target.
	enough int
	// sharing says that others could use the time that is left once the prover is barred.
	sharing bool
	// abandon ends even the work that outlasts the run's own context.
	abandon context.Context
}

// run is the work on one claim. The search and a prover may share it.
type run struct {
	brief
	claim model.Claim
	start time.Time
	limit time.Duration // zero for none
	// reached is for the goroutine that runs the jobs.
	reached map[certificates.Method]reach
	// storedLines is the score of the last game that went to the stores.
	storedLines int

	mutex    sync.Mutex
	state    Progress
	stop     string
	obstacle *model.Game
	passed   []PassedOver
	// fresh is the last certificate that this run made.
	fresh *keep.Certificate
}

func newRun(ctx context.Context, b brief) *run {
	b.Threads = cores.OrAll(b.Threads)
	r := &run{brief: b, claim: b.account.Claim(), start: time.Now(), reached: map[certificates.Method]reach{}}
	r.state = Progress{Stage: Searching, Fraction: unknownFraction}
	if deadline, ok := ctx.Deadline(); ok {
		r.limit = max(time.Until(deadline), 1)
	}
	return r
}

// work takes the run through some steps. Meanwhile it keeps the reports coming, and
// stores the best game, so that a run that is killed loses little.
func (r *run) work(ctx context.Context, steps ...step) error {
	stopReports := tick.Every(200*time.Millisecond, func() { r.update(func() {}) })
	stopStoring := tick.Every(time.Second/2, r.storeGame)
	err := r.untilSettled(ctx, steps...)
	stopReports()
	stopStoring()
	if r.ends().Contradiction() == nil {
		r.storeGame()
	}
	return err
}

func (r *run) ends() ledger.Interval { return r.account.Interval() }

func (r *run) lower() int { return r.ends().Lower() }

func (r *run) floor() int { return max(r.lower(), r.enough) }

func (r *run) targetMet() bool { return r.Target != nil && !r.ends().Improves(*r.Target) }

func (r *run) targetRefuted() bool { return r.Target != nil && r.lower() > *r.Target }

func (r *run) settled() bool {
	return r.targetMet() || r.targetRefuted() || !r.ends().Improves(r.floor())
}

// barred reports whether strips met something that keeps the ends apart, however long it runs.
func (r *run) barred() bool { return r.reached[certificates.Strips].final && !r.settled() }

// wants leaves out a bound that is not worth showing. Before its first pass a strip prover
// knows only the area of its largest box, 2500 for the cross.
func (r *run) wants(bound int) bool {
	useful := r.claim.Restricted() || r.claim.Variant.Length() != 5 || bound <= r.claim.Budget*r.claim.Budget ||
		bound <= r.lower() || r.Target != nil && bound <= *r.Target
	return useful && r.ends().Improves(bound)
}

// record puts evidence in the ledger, and reports the ends.
func (r *run) record(e ledger.Evidence) error {
	defer r.update(func() {})
	return r.account.Ledger().Add(e)
}

func (r *run) offerGame(game model.Game) error {
	if game.Score() <= r.lower() {
		return nil
	}
	if err := r.record(ledger.Evidence{Source: ledger.Found, Game: &game}); err != nil || game.Score() <= r.lower() {
		return err
	}
	_, err := ledger.Fit(game, r.claim)
	return fmt.Errorf("the game found is not legal, which is a bug in kreski: %w", err)
}

func (r *run) offerProof(ctx context.Context, write func(io.Writer) error) error {
	ctx, cancel := r.untilAbandoned(ctx)
	defer cancel()
	c, err := keep.Take(ctx, r.Threads, []string{r.TempDir, "", r.WorkDir, r.CacheDir}, write)
	if err != nil {
		return err
	}
	if err := c.Proof().Covers(r.claim); err != nil {
		return errors.Join(err, c.Close())
	}
	r.update(func() { r.fresh = c })
	return r.record(ledger.ProofIn(c, ledger.Found))
}

// checkFile checks a stored certificate, whose header says that bound.
func (r *run) checkFile(ctx context.Context, path string, bound int, whose string) (*keep.Certificate, error) {
	r.report(checking(bound, whose))
	return keep.Open(ctx, path, r.Threads)
}

func (r *run) passOver(method certificates.Method, reason string) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	r.passed = slices.DeleteFunc(r.passed, func(p PassedOver) bool { return p.Method == method })
	r.passed = append(r.passed, PassedOver{method, reason})
}

// result is that of a run that has ended, or has failed.
func (r *run) result(failure error) *Result {
	result := &Result{Interval: r.ends(), Obstacle: r.obstacle}
	if r.Ledger == nil {
		result.own = r.account.Ledger()
	}
	if !r.settled() {
		result.PassedOver = r.passed
	}
	switch {
	case r.targetRefuted():
		result.Stop = fmt.Sprintf("a checked game has %d lines, so no proof of %d exists", result.Lower(), *r.Target)
	case r.targetMet(), r.Target == nil && result.Proof != nil:
	case failure != nil:
		result.Stop = failure.Error()
	default:
		for _, passed := range result.PassedOver {
			result.Stop = joinSentences(result.Stop, passed.String())
		}
		result.Stop = cmp.Or(r.stop, result.Stop, "time ran out, or the run was interrupted")
	}
	return result
}
