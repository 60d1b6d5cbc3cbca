package assess

import (
	"context"
	"fmt"

	"kreski/lp"
)

// regionProverShare leaves time to write and check a region's tree.
const regionProverShare = 0.95

func (r *run) proveRegion(ctx context.Context) error {
	r.doing("solving the linear program")
	proving, cancel := withShare(ctx, regionProverShare)
	defer cancel()
	opts := lp.RegionOptions{Lower: r.lower(), Threads: r.opts.Threads}
	if r.opts.Target != nil {
		opts.Target = *r.opts.Target
	}
	opts.Progress = func(p lp.RegionProgress) {
		r.proving(p.Bound, unknownFraction, fmt.Sprintf("%d splits", p.Splits))
		if p.Bound <= r.lower() || r.settled() {
			cancel()
		}
	}
	stop := r.ticking()
	proved, err := lp.ProveRegion(proving, r.claim, opts)
	stop()
	if err != nil {
		return err
	}
	r.update(func() { r.result.Stop = string(proved.Stop) })
	if proved.Game != nil && searchable(r.claim) {
		if err := r.offerGame(*proved.Game, Found); err != nil {
			return err
		}
	}
	return r.checkFound(context.WithoutCancel(ctx), proved.Proof.Bound(), proved.Proof.WriteCertificate)
}
