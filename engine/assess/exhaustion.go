package assess

import (
	"context"
	"errors"
	"fmt"
	"math"
	"time"

	"kreski/certificates"
	"kreski/engine"
	"kreski/model"
)

const (
	// exhaustionRate is about how many positions one core visits and then checks in a
	// second. It only decides what is worth trying.
	exhaustionRate = 3e6
	// solveShare is the engine's part of that time. The checker's plain rules take the rest.
	solveShare = 0.3
	// beyondReach is more positions than any machine will visit.
	beyondReach = 1e15
)

// exhaustionSeconds is the likely time for an exhaustion with its check.
func exhaustionSeconds(positions float64, threads int) float64 {
	return positions / exhaustionRate / float64(usable(threads))
}

func exhaustionProves(claim model.Claim) (model.Claim, error) {
	switch {
	case claim.Rules != model.Standard:
		return claim, fmt.Errorf("exhaustion bounds only standard games, and these rules are %v", claim.Rules)
	case !claim.HasStart():
		return claim, errors.New("exhaustion bounds only the games from one start")
	}
	return claim, nil
}

// expectExhaustion says whether the claim can be solved in the time. As a last resort
// it is tried against longer odds.
func (r *run) expectExhaustion(ctx context.Context, alone bool) (outlook, error) {
	positions, err := engine.EstimatePositions(ctx, r.claim)
	if err != nil {
		return outlook{}, err
	}
	o := outlook{seconds: exhaustionSeconds(positions, r.opts.Threads), positions: positions}
	allowed := timeLeft(ctx).Seconds()
	switch _, limited := ctx.Deadline(); {
	case limited && alone:
		allowed *= 3
	case alone:
		allowed = math.Inf(1)
	case !limited && r.opts.Target != nil:
		o.seconds = positions / exhaustionRate / 2 // the same choice on every machine
	}
	switch {
	case positions >= beyondReach:
		o.whyNot = "there are far too many positions"
	case o.seconds > allowed:
		o.whyNot = fmt.Sprintf("it needs about %s, for %.2g positions", roughly(o.seconds), positions)
	}
	return o, nil
}

func (r *run) proveByExhaustion(ctx context.Context, j job) (short string, err error) {
	solving, cancel := withShare(ctx, solveShare)
	defer cancel()
	if !j.alone {
		// The estimate can be far too low, and a prover is waiting.
		solving, cancel = context.WithTimeout(solving, horizon)
		defer cancel()
	}
	return r.exhaust(ctx, solving, j.positions)
}

// exhaust visits every position until solving ends, and checks the result until ctx does.
func (r *run) exhaust(ctx, solving context.Context, estimate float64) (short string, err error) {
	began := time.Now()
	solution, err := engine.Solve(solving, r.claim, engine.SolveOptions{Threads: r.opts.Threads, Progress: func(positions int64) {
		state := Progress{Stage: Proving, Method: certificates.Exhaustion, Positions: positions, Fraction: unknownFraction}
		state.Activity = fmt.Sprintf("exhaustion at %d of about %.2g positions", positions, estimate)
		r.update(func() { r.state = state })
	}})
	solved := time.Since(began)
	if err != nil && !stopped(err) {
		return "", err
	}
	if err := r.offerGame(solution.Best, Found); err != nil || r.targetRefuted() {
		return "", err
	}
	// What was done in the time tells more than the estimate did.
	needs := func() string {
		whole := max(estimate/float64(max(solution.Positions.Raw, 1)), 1) * solved.Seconds() / solveShare
		return roughly(max(whole, 1.2*time.Since(began).Seconds()))
	}
	if solution.Limit != "" {
		return "it stopped: " + solution.Limit, nil
	} else if !solution.Complete {
		return fmt.Sprintf("it needs about %s with its check, and was stopped", needs()), nil
	}
	if err = r.checkFound(ctx, certificates.Exhaustion, solution.Best.Score(), solution.WriteCertificate); stopped(err) {
		return fmt.Sprintf("it needs about %s, and its check did not finish", needs()), nil
	}
	return "", err
}
