package assess

import (
	"context"
	"errors"
	"fmt"

	"kreski/certificates"
	"kreski/model"
)

// largeStart is the number of dots past which, in 5T, it seldom pays to look at where they
// are: the start can then lie almost anywhere in a large drawing.
const largeStart = 20

func isLarge(claim model.Claim) bool { return claim.Variant.Touching() && claim.Budget > largeStart }

// startProves drops any region: the proof is for the whole plane.
func startProves(claim model.Claim) (model.Claim, error) {
	if !claim.HasStart() || len(claim.Start) == 0 {
		return claim, errors.New("the start method needs the dots of a layout, under standard or bonus rules")
	}
	if claim.Variant.Length() != 5 {
		return claim, pastLimit{errors.New("it needs lines of five dots")}
	}
	if lo, hi := model.Bounds(claim.Start); max(hi.X-lo.X, hi.Y-lo.Y) >= certificates.MaxBoxSide {
		return claim, pastLimit{fmt.Errorf("it takes a start of at most %d points across", certificates.MaxBoxSide)}
	}
	return claim.Unrestricted(), withinStripLimits(claim)
}

// expectStart measures itself against the budget proof. Given the time it reaches the truth,
// so it may meet any target, but the budget proof goes first if it can: its bound covers more.
func (r *run) expectStart(ctx context.Context, alone bool) (outlook, error) {
	o, err := r.expectStrips(ctx, alone)
	switch {
	case r.opts.Target != nil:
		return outlook{seconds: 2 * anytimeSeconds}, err
	case isLarge(r.claim):
		o.bound = o.bound * 3 / 2
	default:
		o.bound = o.bound*2/3 + 1
	}
	return o, err
}
