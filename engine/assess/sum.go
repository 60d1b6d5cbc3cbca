package assess

import (
	"context"
	"errors"

	"kreski/certificates"
	"kreski/engine"
	"kreski/model"
)

func sumProves(claim model.Claim) (model.Claim, error) {
	if !claim.HasStart() {
		return claim, errors.New("a sum bounds only the games from one start")
	}
	return claim, nil
}

func (r *run) expectSum(ctx context.Context, alone bool) (outlook, error) {
	// Charged so that a tiny start gets an exhaustion, which every release reads.
	const overhead = 1000
	guess, err := engine.EstimateSum(ctx, r.claim)
	switch {
	case err != nil:
		return outlook{moot: true}, err
	case !guess.Divides && r.opts.Method != certificates.Sum:
		return outlook{moot: true}, nil
	case guess.Limit != "":
		return outlook{whyNot: guess.Limit}, nil
	}
	return r.expectVisits(ctx, alone, guess.Positions+overhead, standardPace), nil
}

func (r *run) proveBySum(ctx context.Context, j job) (short string, err error) {
	return r.visitAll(ctx, j, standardPace)
}
