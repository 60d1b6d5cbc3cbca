package assess

import (
	"context"
	"errors"
	"io"
	"time"

	"kreski/engine/check"
	"kreski/lp"
	"kreski/model"
)

// proveOnStrips is the prove of both strips and start.
func proveOnStrips(ctx context.Context, j job, c client) (o outcome, err error) {
	opts := lp.StripOptions{Target: j.target, Threads: j.threads, Kernel: j.kernel, WorkDir: j.workDir, From: j.from}
	proving, cancel := context.WithCancel(ctx)
	defer cancel()
	var refused error
	if j.target != nil {
		// The certificate is checked while it is made. That comes to nothing if the prover ends with another.
		opts.Stream = func(in io.Reader) {
			err := c.offerProof(context.WithoutCancel(ctx), func(w io.Writer) error { _, err := io.Copy(w, in); return err })
			if _, rejected := errors.AsType[*check.Rejection](err); rejected {
				refused = err
				cancel()
			}
		}
	} else if opts.Floor = c.floor(); j.obstacle != nil {
		opts.Floor = max(opts.Floor, j.obstacle.Score())
	}
	began, watch := time.Now(), diskWatch(j, c.warnf)
	opts.Progress = func(p lp.StripProgress) {
		c.report(watch(p).proving(j, p.Bound, c))
		// The search may have raised the floor since.
		met := j.target == nil && j.claim.Case == nil && p.Bound <= c.floor()
		if met || c.settled() || j.hurried && c.wants(p.Bound) && time.Since(began) > glance(j.claim)/2 {
			cancel()
		}
	}
	c.report(doing(Proving, "starting the strip prover"))
	prove := lp.ProveStrips
	if j.proved.HasStart() {
		prove = lp.ProveStart
	}
	proof, err := prove(proving, j.proved, opts)
	if err != nil {
		return o, err
	}
	defer func() { err = errors.Join(err, proof.Close()) }()
	o = outcome{short: proof.Stop(), bound: proof.Bound()}
	if game, met := proof.Game(); j.obstacle != nil && o.bound <= j.obstacle.Score() {
		o.met, o.final = j.obstacle, true
	} else if met {
		// A proof about games may yet pass below a drawing.
		passable := game.Rules == model.Borrow && j.proved.AnyStart && !proof.Stuck()
		o.met, o.final = &game, o.bound <= game.Score() && !passable
	}
	if refused != nil {
		return o, refused
	}
	return o, deliver(context.WithoutCancel(ctx), c, o.bound, proof.WriteCertificate)
}

// diskWatch turns a prover's reports into fields, and warns once if its estimate outgrows a
// disk. The work folder comes to hold the proof, and so does the certificate's folder.
func diskWatch(j job, warnf func(string, ...any)) func(lp.StripProgress) Progress {
	var warned bool
	var next time.Time
	return func(p lp.StripProgress) Progress {
		state := Progress{Goal: &p.Goal, Leaves: p.Leaves, Left: p.Left, Fraction: p.Fraction}
		if p.FinalBytes <= p.Bytes {
			return state
		}
		work, out := diskNeed{j.workDir, p.FinalBytes - p.Bytes}, diskNeed{j.tempDir, p.FinalBytes}
		if j.target != nil {
			out.bytes -= p.Bytes // it is written as it is made
		}
		if state.DiskNeeded = work.bytes + out.bytes; !warned && time.Now().After(next) {
			next = time.Now().Add(time.Second)
			if words := shortage(work, out); words != "" {
				warned = true
				warnf("%s: make room, or put the work folder and the certificate on a larger disk", words)
			}
		}
		return state
	}
}
