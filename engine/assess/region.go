package assess

import (
	"context"
	"errors"

	"kreski/lp"
	"kreski/model"
)

// regionProverShare leaves time to write and check a region's tree.
const regionProverShare = 0.95

func regionProves(claim model.Claim) (model.Claim, error) {
	if claim.Region == nil {
		return claim, errors.New("the lp method needs a region")
	}
	return claim, nil
}

// expectRegion puts it behind an exhaustion that fits in the time, and before any method
// that is blind to the region.
func (r *run) expectRegion(context.Context, bool) (outlook, error) {
	if err := lp.RegionFits(r.claim); err != nil {
		return outlook{whyNot: err.Error()}, nil //nolint:nilerr // another method may do
	}
	if r.opts.Target != nil {
		return outlook{seconds: anytimeSeconds}, nil
	}
	return outlook{bound: 1, seconds: anytimeSeconds}, nil
}

func (r *run) proveRegion(ctx context.Context, j job) (short string, err error) {
	r.doing(Proving, j.name, "solving the linear program")
	proving, cancel := withShare(ctx, regionProverShare)
	defer cancel()
	opts := lp.RegionOptions{Lower: r.lower(), Threads: r.opts.Threads}
	if r.opts.Target != nil {
		opts.Target, opts.Lower = *r.opts.Target, 0 // the search must not steer the proof
	}
	opts.Progress = func(p lp.RegionProgress) {
		r.proving(j.name, p.Bound, unknownFraction, Progress{Leaves: p.Splits + 1})
		if p.Bound <= r.lower() || r.settled() {
			cancel()
		}
	}
	stop := r.ticking()
	proved, err := lp.ProveRegion(proving, j.proved, opts)
	stop()
	if err != nil {
		return "", err
	}
	if proved.Game != nil && searchable(r.claim) {
		if err := r.offerGame(*proved.Game, Found); err != nil {
			return "", err
		}
	}
	return string(proved.Stop), r.checkFound(context.WithoutCancel(ctx), j.name, proved.Proof.Bound(), proved.Proof.WriteCertificate)
}
