// Package assess says how many lines can be drawn from a start. It picks the
// methods that suit a claim, shares the time between them, and puts all that they
// return through package check: every game and proof in a result is verified.
package assess

import (
	"context"
	"errors"
	"fmt"
	"runtime"

	"kreski/certificates"
	"kreski/model"
)

// Options steer Bound. The zero value runs on all cores until the claim is solved
// or the context ends, and keeps nothing on disk.
type Options struct {
	// Method forces one kind of proof. Empty picks what suits the claim.
	Method certificates.Method
	// Target is a bound that is good enough.
	Target *int
	// Threads is the number of cores to use. Zero means all.
	Threads int
	// Games may stand as the lower end. Each must be legal in the claim, once it is
	// turned and shifted onto the claim's start.
	Games []model.Game
	// Certificates are the paths of files that may stand as the upper end. Each must
	// pass the checker and cover the claim.
	Certificates []string
	// CacheDir is a folder that keeps the best strip proof of each budget between
	// runs. Empty means no cache. See DefaultCacheDir.
	CacheDir string
	// TempDir holds a certificate from its check until the result is closed. Empty
	// means the system's folder for temporary files.
	TempDir string
	// WorkDir and Kernel go to the strip prover. See lp.StripOptions.
	WorkDir, Kernel string
	// Progress, if set, is called now and then, and whenever an end moves.
	Progress func(Progress)
	// Warn, if set, is told of trouble that the run works around. It and Progress
	// are called by one thread at a time, and should be quick.
	Warn func(message string)
}

// Progress is how far Bound has come.
type Progress struct {
	// Lower and Upper have passed the checker. Upper is nil until a proof has.
	Lower int
	Upper *int
	// Unchecked is the prover's word for the bound that it could hand over now, or nil.
	Unchecked *int
	// Fraction runs from 0 to 1, and is negative if it is not known.
	Fraction float64
	// Text words the state for a user.
	Text string
}

// Bound finds a game and a proof for the claim. Close the result.
//
// The context's deadline is the time limit, and includes the checks. The end of the
// context is no error: the best complete proof is still checked and returned. Nor
// is a missed target, or a claim that no method can bound: see Result.Stop.
func Bound(ctx context.Context, claim model.Claim, opts Options) (*Result, error) {
	if err := validate(claim, opts); err != nil {
		return nil, err
	}
	r := newRun(ctx, claim, opts)
	if err := r.bound(ctx); err != nil {
		return nil, errors.Join(err, r.result.Close())
	}
	return r.finish()
}

func validate(claim model.Claim, opts Options) error {
	if err := claim.Validate(); err != nil {
		return err
	}
	switch opts.Method {
	case "", certificates.Strips:
	case certificates.Exhaustion:
		if claim.Rules != model.Standard {
			return fmt.Errorf("exhaustion bounds only standard games, and these rules are %v", claim.Rules)
		}
	case certificates.RegionLP:
		if claim.Region == nil {
			return errors.New("the lp method needs a region")
		}
	default:
		return fmt.Errorf("unknown method %q: use strips, lp or exhaustion", opts.Method)
	}
	if opts.Target != nil && *opts.Target < 0 {
		return errors.New("the target cannot be negative")
	}
	if claim.Case != nil {
		return claim.Case.Validate()
	}
	return nil
}

func threadsOrAll(threads int) int {
	if threads <= 0 {
		return runtime.GOMAXPROCS(0)
	}
	return threads
}

// bound tries the cheap and exact things first, and gives what time is left to one prover.
func (r *run) bound(ctx context.Context) error {
	if err := r.takeGiven(); err != nil || r.settled() {
		return err
	}
	// A false target is refused before any work goes into its proof.
	if r.opts.Target != nil {
		if err := r.firstSearch(ctx); err != nil || r.settled() {
			return err
		}
	}
	if err := r.checkGiven(ctx); err != nil || r.settled() {
		return err
	}
	prove, whyNot := r.prover()
	if r.allows(certificates.Exhaustion) && r.claim.Rules == model.Standard && r.claim.HasStart() {
		dropped, err := r.tryExhaustion(ctx, prove == nil)
		if err != nil || r.settled() {
			return err
		}
		whyNot = joinSentences(whyNot, dropped)
	}
	if r.opts.Target == nil {
		if err := r.firstSearch(ctx); err != nil || r.settled() {
			return err
		}
	}
	if prove == nil {
		r.result.Stop = whyNot
		return r.laterSearch(ctx, true)
	}
	return r.proveWhileSearching(ctx, prove)
}

// prover picks the method that can use any amount of time, or says why there is none.
func (r *run) prover() (prove func(context.Context) error, whyNot string) {
	switch {
	case r.claim.Region != nil && r.allows(certificates.RegionLP):
		return r.proveRegion, ""
	case !r.allows(certificates.Strips):
		return nil, ""
	}
	if whyNot := noStrips(r.claim); whyNot != "" {
		return nil, whyNot
	}
	return r.proveStrips, ""
}

func (r *run) allows(method certificates.Method) bool {
	return r.opts.Method == "" || r.opts.Method == method
}

func joinSentences(a, b string) string {
	if a == "" || b == "" {
		return a + b
	}
	return a + "; " + b
}
