package assess

import (
	"context"
	"fmt"
	"time"

	"kreski/certificates"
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
		return fmt.Sprintf("strips give no bound for %v: they rely on each run of dots holding fewer lines than a quarter of its length, which fails for lines of four (games inside a region can still be bounded)", claim.Variant)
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

func (r *run) newStripProof(context.Context) error {
	r.update(func() { r.result.Stop = "this build has no strip prover" })
	return nil
}
