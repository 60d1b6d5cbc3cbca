package assess

import (
	"context"
	"errors"
	"fmt"
	"math"
	"time"

	"kreski/engine"
	"kreski/model"
)

// beyondReach is more positions than any machine will visit.
const beyondReach = 1e15

// A pace is about how many seconds of one core a position takes in the engine, and then
// in the checker. It only decides what is worth trying.
type pace struct {
	solve, check float64
	// serial says that the check cannot use more than one core.
	serial bool
}

var (
	standardPace = pace{solve: 0.1e-6, check: 0.233e-6}
	bonusPace    = pace{solve: 6e-6, check: 8e-6, serial: true}
)

// seconds is the likely time for a position, and the engine's share of that.
func (p pace) seconds(cores int) (whole, share float64) {
	solve := p.solve / float64(cores)
	if whole = solve + p.check/float64(cores); p.serial {
		whole = solve + p.check
	}
	return whole, solve / whole
}

func exhaustionProves(claim model.Claim) (model.Claim, error) {
	if !claim.HasStart() {
		return claim, errors.New("exhaustion bounds only the games from one start")
	}
	return claim, nil
}

func (r *run) expectExhaustion(ctx context.Context, alone bool) (outlook, error) {
	if r.claim.Rules == model.Standard {
		positions, err := engine.EstimatePositions(ctx, r.claim)
		return r.expectVisits(ctx, alone, positions, standardPace), err
	}
	positions, err := engine.EstimateBonusPositions(ctx, r.claim)
	return r.expectVisits(ctx, alone, positions, bonusPace), err
}

// expectVisits says whether so many positions can be visited and checked in the time.
// As a last resort that is tried against longer odds.
func (r *run) expectVisits(ctx context.Context, alone bool, positions float64, p pace) outlook {
	each, _ := p.seconds(usable(r.opts.Threads))
	o := outlook{seconds: positions * each, positions: positions}
	allowed := timeLeft(ctx).Seconds()
	switch _, limited := ctx.Deadline(); {
	case limited && alone:
		allowed *= 3
	case alone:
		allowed = math.Inf(1)
	case !limited && r.opts.Target != nil:
		each, _ = p.seconds(2) // the same choice on every machine
		o.seconds = positions * each
	}
	switch {
	case positions >= beyondReach:
		o.whyNot = "there are far too many positions"
	case o.seconds > allowed:
		o.whyNot = fmt.Sprintf("it needs about %s, for %.2g positions", roughly(o.seconds), positions)
	}
	return o
}

func (r *run) proveByExhaustion(ctx context.Context, j job) (short string, err error) {
	if r.claim.Rules == model.Standard {
		return r.visitAll(ctx, j, standardPace)
	}
	return r.visitAll(ctx, j, bonusPace)
}

type solver func(context.Context, model.Claim, engine.SolveOptions) (engine.Solution, error)

// visitAll solves the claim in the engine's share of the time, and checks the result in the rest.
func (r *run) visitAll(ctx context.Context, j job, p pace) (short string, err error) {
	_, solveShare := p.seconds(usable(r.opts.Threads))
	solving, cancel := withShare(ctx, solveShare)
	defer cancel()
	if !j.alone {
		// The estimate can be far too low, and a prover is waiting.
		solving, cancel = context.WithTimeout(solving, horizon)
		defer cancel()
	}
	began := time.Now()
	solution, err := j.visit(solving, r.claim, engine.SolveOptions{Threads: r.opts.Threads, Progress: func(positions int64) {
		state := Progress{Stage: Proving, Method: j.name, Positions: positions, Fraction: unknownFraction}
		state.Activity = fmt.Sprintf("%s at %d of about %.2g positions", j.name, positions, j.positions)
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
		whole := max(j.positions/float64(max(solution.Positions.Raw, 1)), 1) * solved.Seconds() / solveShare
		return roughly(max(whole, 1.2*time.Since(began).Seconds()))
	}
	if solution.Limit != "" {
		return "it stopped: " + solution.Limit, nil
	} else if !solution.Complete {
		return fmt.Sprintf("it needs about %s with its check, and was stopped", needs()), nil
	} else if err := solution.Certifiable(); err != nil {
		return err.Error(), nil //nolint:nilerr // a limit is a reason, and no failure
	}
	if err = r.checkFound(ctx, j.name, solution.Best.Score(), solution.WriteCertificate); stopped(err) {
		return fmt.Sprintf("it needs about %s, and its check did not finish", needs()), nil
	}
	return "", err
}
