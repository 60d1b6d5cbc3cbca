package tree

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"hash/crc32"

	"kreski/certificates"
	"kreski/lp/internal/strips"
	"kreski/lp/internal/workdir"
	"kreski/model"
)

// Shard closes some cases at the target, in one pass.
func (p *Prover) Shard(ctx context.Context, target int, cases []strips.Case) error {
	return p.shard(ctx, target, feedCases(cases))
}

// Plan is what every shard must agree on about the looser proof whose leaves they share.
type Plan struct {
	Fingerprint string
	leaves      int64
	frames      []planFrame
}

// A planFrame lets a shard pass over a frame without unpacking it again.
type planFrame struct {
	box    certificates.Box
	leaves int64
	sum    uint32
}

// ReadPlan reads a plan through, so that a fault in it shows before the work and not at the merge.
func ReadPlan(ctx context.Context, claim model.Claim, file *certificates.Reader) (Plan, error) {
	var plan Plan
	if err := fits(claim, file.Header); err != nil {
		return plan, err
	}
	var cover certificates.Cover
	hash := sha256.New()
	err := each(ctx, file.Next, func(frame certificates.Frame) error {
		hash.Write(frame)
		known := planFrame{sum: crc32.ChecksumIEEE(frame)}
		err := frame.EachLeaf(func(box certificates.Box, leaf certificates.Leaf) error {
			known.box, known.leaves = box, known.leaves+1
			return cmp.Or(strips.Validate(claim, box, leaf.Path), cover.Close(box, leaf.Path))
		})
		plan.frames, plan.leaves = append(plan.frames, known), plan.leaves+known.leaves
		return err
	})
	if err != nil {
		return plan, err
	}
	plan.Fingerprint = fmt.Sprintf("%.16x", hash.Sum(nil))
	return plan, coversRoots(claim, &cover)
}

// ShardOfPlan closes, at the target, every count-th leaf of a looser proof, from
// the index-th on. Neighbouring leaves are about equally hard.
func (p *Prover) ShardOfPlan(ctx context.Context, target int, plan Plan, file *certificates.Reader, index, count int) error {
	dealt, step := int64(0), int64(count)
	// among counts this shard's leaves among the plan's first n.
	among := func(n int64) int64 { return (n + step - int64(index)) / step }
	frames := plan.frames
	return p.shard(ctx, target, func() (batch, error) {
		for {
			frame, err := file.Next()
			if err != nil {
				return batch{}, err
			}
			if len(frames) == 0 || frames[0].sum != crc32.ChecksumIEEE(frame) {
				return batch{}, errors.New("the plan changed while it was being read")
			}
			known, first := frames[0], dealt
			frames, dealt = frames[1:], dealt+known.leaves
			if here := among(dealt) - among(first); here > 0 {
				return batch{
					record: workdir.Record{Box: known.box, Frame: frame},
					wanted: func(leaf int) bool { return (first+int64(leaf))%step == int64(index-1) },
					weight: float64(here) / float64(among(plan.leaves)),
				}, nil
			}
		}
	})
}

func (p *Prover) shard(ctx context.Context, target int, input feed) error {
	// An interrupted pass may hold leaves of a looser target, which a second pass lowers.
	for p.Bound() > target {
		if p.folder.Whole != nil {
			input = feedLog(p.folder.Whole)
		}
		if err := p.pass(ctx, strips.Goal{Bound: target, Aim: target}, input); err != nil {
			return err
		}
	}
	return nil
}

// Leaves counts those of the last whole proof.
func (p *Prover) Leaves() int64 {
	if p.folder.Whole == nil {
		return int64(len(p.roots))
	}
	return p.folder.Whole.Tally().Leaves
}
