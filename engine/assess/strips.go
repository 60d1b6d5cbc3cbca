package assess

import (
	"context"
	"fmt"
	"math"
	"slices"
	"time"

	"kreski/certificates"
	"kreski/lp"
	"kreski/model"
)

// anytimeSeconds stands for the time in which a method that has no estimate meets a target.
const anytimeSeconds = 10

// stripsProves widens the claim to its budget, which is all that a strip proof sees.
func stripsProves(claim model.Claim) (model.Claim, error) {
	if claim.AnyStart {
		return claim, withinStripLimits(claim)
	}
	wide := model.BudgetClaim(claim.Variant, claim.Budget)
	wide.Case = claim.Case
	return wide, withinStripLimits(claim)
}

func withinStripLimits(claim model.Claim) error {
	switch {
	case claim.Variant.Length() != 5:
		return pastLimit{fmt.Errorf("%w (games inside a region can be bounded)", lp.ErrNoStrips)}
	case claim.Budget > certificates.MaxStripBudget:
		return pastLimit{fmt.Errorf("a strip proof takes at most %d dots, and here there are %d", certificates.MaxStripBudget, claim.Budget)}
	}
	return nil
}

// expectStrips is fitted to docs/results.md. Two core-minutes reach about the bound at
// which trees start to grow, and each tenfold of the time takes a tenth off it.
func (r *run) expectStrips(ctx context.Context, _ bool) (outlook, error) {
	const gain = 0.05
	b := float64(r.claim.Budget)
	knee := 3.3 * b
	if r.claim.Variant.Touching() {
		knee = 0.25*b*b + 1.2*b
	}
	coreMinutes := max(timeLeft(ctx).Minutes(), 0.01) * float64(usable(r.opts.Threads))
	o := outlook{bound: int(knee*math.Pow(coreMinutes/2, -gain)) + 1, seconds: anytimeSeconds, gain: gain}
	switch target := r.opts.Target; {
	case target == nil:
	case !isLarge(r.claim):
		o.bound = int(knee) + 1
	case r.claim.Rules == model.Standard && float64(*target) < drawingPerSquare*b*b:
		// Below the best drawing, only the order of the moves can help.
		o.bound, o.instead = int(0.9*drawingPerSquare*b*b), new(model.AnyStartClaim(r.claim.Variant, r.claim.Budget))
	default:
		o.bound = int(drawingPerSquare * b * b)
	}
	return o, nil
}

// drawingPerSquare is about the lines of the best 5T drawing, over the square of its budget: 317 for 36.
const drawingPerSquare = 0.2445

// useful reports whether a bound is worth showing. Before its first pass a strip prover
// knows only the area of its largest box, 2500 for the cross.
func (r *run) useful(bound int) bool {
	return r.claim.Restricted() || r.claim.Variant.Length() != 5 || bound <= r.claim.Budget*r.claim.Budget ||
		bound <= r.lower() || r.opts.Target != nil && bound <= *r.opts.Target
}

// grace is how long a run that has no bound goes on past its end, for a rough one.
const grace = time.Second

// firstBound gives a run that has no bound a rough one, as soon as it can.
func (r *run) firstBound(ctx context.Context) error {
	at := slices.IndexFunc(methods(), func(m method) bool { return m.rough && r.allows(m.name) })
	if at < 0 || r.held() != nil {
		return nil
	}
	m := methods()[at]
	proved, err := m.proves(r.claim)
	if err != nil {
		return nil //nolint:nilerr // the plan has said why
	}
	proving, cancel := context.WithCancel(context.WithoutCancel(ctx))
	defer cancel()
	defer context.AfterFunc(ctx, func() { time.AfterFunc(grace, cancel) })()
	stop := r.result.Stop
	err = r.attempt(proving, job{method: m, proved: proved, hurried: true})
	r.update(func() { r.result.Stop = stop })
	return err
}
