package assess

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"kreski/internal/tick"
	"kreski/model"
)

const unknownFraction = -1

// run is the work on one claim. The search and a prover may share it.
type run struct {
	claim model.Claim
	opts  Options
	start time.Time
	limit time.Duration // zero for none
	given []storedProof // the best first
	// cacheDamaged says that the cached proof failed its check, whatever it claims.
	cacheDamaged bool

	mutex     sync.Mutex
	result    Result
	activity  string
	unchecked *int
	fraction  float64
}

func newRun(ctx context.Context, claim model.Claim, opts Options) *run {
	opts.Threads = threadsOrAll(opts.Threads)
	r := &run{claim: claim, opts: opts, start: time.Now(), result: Result{Claim: claim}, fraction: unknownFraction}
	if deadline, ok := ctx.Deadline(); ok {
		r.limit = max(time.Until(deadline), 1)
	}
	if searchable(claim) {
		r.result.Game, r.result.GameSource = new(emptyGame(claim)), Found
	}
	return r
}

// offerGame makes a game the lower end if it is longer and the checker accepts it.
func (r *run) offerGame(game model.Game, source Source) error {
	if game.Score() <= r.lower() {
		return nil
	}
	if err := checkInside(game, r.claim); err != nil {
		return fmt.Errorf("the game found is not legal, which is a bug in kreski: %w", err)
	}
	r.update(func() {
		if game.Score() > r.result.Lower() {
			r.result.Game, r.result.GameSource = &game, source
		}
	})
	return nil
}

// offerProof takes over a checked certificate, and makes it the upper end if it is lower.
func (r *run) offerProof(c *certificate, source Source) error {
	if err := c.proof.Covers(r.claim); err != nil {
		return errors.Join(err, c.close())
	}
	spare := c
	r.update(func() {
		if r.result.Proof == nil || c.proof.Bound < r.result.Proof.Bound {
			spare, r.result.certificate = r.result.certificate, c
			r.result.Proof, r.result.ProofSource = &c.proof, source
		}
	})
	return spare.close()
}

func (r *run) lower() int {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	return r.result.Lower()
}

// improves reports whether a proof of this bound would be better than the one held.
func (r *run) improves(bound int) bool {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	return r.result.Proof == nil || bound < r.result.Proof.Bound
}

func (r *run) targetMet() bool { return r.opts.Target != nil && !r.improves(*r.opts.Target) }

func (r *run) targetRefuted() bool { return r.opts.Target != nil && r.lower() > *r.opts.Target }

// settled reports whether no more work is called for.
func (r *run) settled() bool { return r.targetMet() || r.targetRefuted() || !r.improves(r.lower()) }

// finish hands over the result.
func (r *run) finish() (*Result, error) {
	result := &r.result
	if result.Proof != nil {
		if err := agree(result.Lower(), result.Proof.Bound); err != nil {
			return nil, errors.Join(err, result.Close())
		}
	}
	switch {
	case r.targetRefuted():
		result.Stop = fmt.Sprintf("a checked game has %d lines, so no proof of %d exists", result.Lower(), *r.opts.Target)
	case r.targetMet(), r.opts.Target == nil && result.Proof != nil:
		result.Stop = ""
	default:
		result.Stop = cmp.Or(result.Stop, "time ran out, or the run was interrupted")
	}
	return result, nil
}

// agree is the last guard against a false proof.
func agree(lower, upper int) error {
	if upper < lower {
		return fmt.Errorf("a checked game of %d lines contradicts a checked bound of %d, which is a bug in kreski", lower, upper)
	}
	return nil
}

// update changes the state, and reports it.
func (r *run) update(change func()) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	change()
	if r.opts.Progress == nil {
		return
	}
	p := Progress{Lower: r.result.Lower(), Unchecked: r.unchecked, Fraction: r.fraction, Text: r.activity}
	if r.result.Proof != nil {
		p.Upper = new(r.result.Proof.Bound)
	}
	if r.limit > 0 {
		p.Fraction = min(max(p.Fraction, float64(time.Since(r.start))/float64(r.limit)), 1)
	}
	if r.result.Game != nil || r.result.Proof != nil {
		p.Text = joinSentences(r.result.String(), r.activity)
	}
	r.opts.Progress(p)
}

// doing reports the work in hand.
func (r *run) doing(format string, args ...any) {
	r.update(func() { r.activity, r.fraction = fmt.Sprintf(format, args...), unknownFraction })
}

// proving reports a prover's state. Fraction is the way to the target, if there is one.
func (r *run) proving(bound int, fraction float64, detail string) {
	if r.opts.Target == nil {
		fraction = unknownFraction
	}
	r.update(func() {
		r.unchecked, r.fraction = &bound, fraction
		r.activity = fmt.Sprintf("prover at %d (not yet checked), %s", bound, detail)
	})
}

// ticking keeps the reports coming through work that makes none, until stop is called.
func (r *run) ticking() (stop func()) {
	return tick.Every(200*time.Millisecond, func() { r.update(func() {}) })
}

func (r *run) warnf(format string, args ...any) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if r.opts.Warn != nil {
		r.opts.Warn(fmt.Sprintf(format, args...))
	}
}
