package tree

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"math"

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
		return eachLeaf(frame, func(box certificates.Box, leaf certificates.Leaf) error {
			plan.leaves++
			return cmp.Or(strips.Validate(claim, box, leaf.Path), cover.Close(box, leaf.Path))
		})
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
	own := (plan.leaves + step - int64(index)) / step
	return p.shard(ctx, target, func() (batch, error) {
		for {
			frame, err := file.Next()
			if err != nil {
				return batch{}, err
			}
			first := dealt
			b := batch{record: workdir.Record{Frame: frame}}
			b.wanted = func(leaf int) bool { return (first+int64(leaf))%step == int64(index-1) }
			err = eachLeaf(frame, func(box certificates.Box, leaf certificates.Leaf) error {
				if b.wanted(int(dealt - first)) {
					b.weight += 1 / float64(own)
				}
				b.record.Box, dealt = box, dealt+1
				return strips.Validate(p.claim, box, leaf.Path)
			})
			if err != nil || b.weight > 0 {
				return b, err
			}
		}
	})
}

func (p *Prover) shard(ctx context.Context, target int, input feed) error {
	p.rootBound, p.checked = math.MaxInt32, false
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
