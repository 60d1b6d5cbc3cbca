package lp

import (
	"context"
	"errors"
	"fmt"

	"kreski/certificates"
	"kreski/lp/internal/tree"
	"kreski/model"
)

// MaxShards bounds the number of shards of one proof.
const MaxShards = 10_000

// ErrUnfinished is the error for a shard that stopped short of its target.
var ErrUnfinished = errors.New("the shard is not finished")

// ProveShard does part index, from 1 to count, of a proof of opts.Target. The
// result proves nothing until it is merged with all the others.
//
// The shards need nothing from each other. If opts.From names a looser proof of the
// claim, the same file for all, they deal out its leaves, and the more it has the
// better the balance. Otherwise they deal out cases by a rule in integers.
func ProveShard(ctx context.Context, claim model.Claim, index, count int, opts StripOptions) (*StripProof, error) {
	switch err := validateStrips(claim); {
	case err != nil:
		return nil, err
	case opts.Target == nil:
		return nil, errors.New("a shard needs a target")
	case index < 1 || index > count || count > MaxShards:
		return nil, fmt.Errorf("there is no shard %d of %d: they count from 1, and the limit is %d", index, count, MaxShards)
	}
	part, target := certificates.Part{Index: index, Count: count}, *opts.Target
	var run func(*tree.Prover) error
	if opts.From == "" {
		hands, fingerprint := tree.Deal(claim, target, count)
		part.Plan, run = fingerprint, func(p *tree.Prover) error { return p.Shard(ctx, target, hands[index-1]) }
	} else {
		var plan tree.Plan
		err := withCertificate(opts.From, func(file *certificates.Reader) (err error) {
			plan, err = tree.ReadPlan(ctx, claim, file)
			return err
		})
		if err != nil {
			return nil, err
		}
		reader, done, err := openCertificate(opts.From)
		if err != nil {
			return nil, err
		}
		defer done()
		part.Plan, run = plan.Fingerprint, func(p *tree.Prover) error { return p.ShardOfPlan(ctx, target, plan, reader, index, count) }
	}
	proof, err := openStrips(claim, &part, opts)
	if err != nil {
		return nil, err
	}
	if proof, err = proof.ended(run(proof.prover)); err != nil {
		return nil, err
	}
	if proof.stop != "" {
		return nil, errors.Join(fmt.Errorf("%w: %s", ErrUnfinished, proof.stop), proof.Close())
	}
	finished := part
	finished.Leaves = proof.prover.Leaves()
	proof.header.Bound, proof.header.Part = target, &finished
	return proof, nil
}
