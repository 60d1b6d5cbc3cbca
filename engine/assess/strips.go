package assess

import (
	"context"
	"errors"
	"fmt"
	"time"

	"kreski/certificates"
	"kreski/lp"
	"kreski/model"
)

// stripClaim is what a strip proof establishes for the claim: it sees only the budget.
func stripClaim(claim model.Claim) model.Claim {
	wide := model.BudgetClaim(claim.Variant, claim.Budget)
	wide.Case = claim.Case
	return wide
}

// noStrips says why the strip method cannot bound the claim, or is empty if it can.
func noStrips(claim model.Claim) string {
	switch {
	case claim.Variant.Length() != 5:
		return lp.ErrNoStrips.Error() + " (games inside a region can be bounded)"
	case claim.Budget > certificates.MaxStripBudget:
		return fmt.Sprintf("a strip proof takes at most %d dots, and here there are %d", certificates.MaxStripBudget, claim.Budget)
	}
	return ""
}

// proveStrips takes the cached proof, and goes on from the best one held.
func (r *run) proveStrips(ctx context.Context) error {
	began := time.Now()
	// Half of the time stays for a new proof, in case the cached one is too large to check.
	checking, cancel := withShare(ctx, 0.5)
	defer cancel()
	if err := r.takeCached(checking); err != nil || r.settled() {
		return err
	}
	// A better proof would be larger than the cached one, and take longer to check.
	if r.result.Proof != nil && (ctx.Err() != nil || r.result.ProofSource == Cached && timeLeft(ctx) < part(time.Since(began), 1.5)) {
		return nil
	}
	return r.newStripProof(ctx)
}

// stripsOnce takes the cached proof as it is, and makes one if there is none. It goes
// on from a cached one only if that is so slight that a hurried run must have left it.
func (r *run) stripsOnce(ctx context.Context) error {
	const slight = 0.01 // of the time left, for its check
	began := time.Now()
	if err := r.takeCached(ctx); err != nil || ctx.Err() != nil {
		return err
	}
	if r.result.Proof != nil && time.Since(began) > part(timeLeft(ctx), slight) {
		return nil
	}
	if err := r.firstSearch(ctx); err != nil || r.settled() {
		return err
	}
	return r.newStripProof(ctx)
}

func (r *run) newStripProof(ctx context.Context) (err error) {
	claim := stripClaim(r.claim)
	proving, cancel := context.WithCancel(ctx)
	defer cancel()
	opts := lp.StripOptions{Target: r.opts.Target, Floor: r.lower(), Threads: r.opts.Threads, Kernel: r.opts.Kernel, WorkDir: r.opts.WorkDir}
	if held := r.result.certificate; held != nil && isStripProofOf(held.proof.Header, claim) {
		opts.From = held.path
	}
	opts.Progress = func(p lp.StripProgress) {
		r.proving(p.Bound, p.Fraction, fmt.Sprintf("aiming at %d, %d leaves", p.Goal, p.Leaves))
		// The search may have raised the floor since.
		if r.claim.Case == nil && (p.Bound <= r.lower() || r.settled()) {
			cancel()
		}
	}
	r.doing("starting the strip prover")
	proof, err := lp.ProveStrips(proving, claim, opts)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, proof.Close()) }()
	r.update(func() { r.result.Stop = proof.Stop() })
	before := r.result.certificate
	if err := r.checkFound(context.WithoutCancel(ctx), proof.Bound(), proof.WriteCertificate); err != nil {
		return err
	}
	if r.result.certificate != before {
		r.storeInCache(r.result.certificate)
	}
	return nil
}
