package tree

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"math"
	"slices"

	"kreski/certificates"
	"kreski/lp/internal/strips"
	"kreski/lp/internal/workdir"
	"kreski/model"
)

// Deal divides a claim among count shards, in integers alone, so that every machine
// comes to the same result. It returns each shard's cases and a fingerprint of them all.
func Deal(claim model.Claim, target, count int) (hands [][]strips.Case, fingerprint string) {
	type piece struct {
		strips.Case
		cost int64
	}
	var pieces []piece
	var total int64
	for _, root := range strips.Roots(claim) {
		pieces = append(pieces, piece{root, guessCost(claim, root.Box, target)})
		total += pieces[len(pieces)-1].cost
	}
	// A piece that needs a tree anyway is split until each shard can have several.
	for i := 0; i < len(pieces); i++ {
		for p := pieces[i]; count > 1 && p.cost > max(total/int64(4*count), 2*easyCost(p.Box)); p = pieces[i] {
			point, found := p.RimPoint(claim.Budget)
			if !found {
				break
			}
			pieces[i] = piece{p.Child(certificates.Turn{Point: point}), p.cost / 2}
			pieces = append(pieces, piece{p.Child(certificates.Turn{Point: point, Side: 1}), p.cost / 2})
		}
	}
	// The dearest first, each to the shard that has least so far.
	slices.SortStableFunc(pieces, func(a, b piece) int { return cmp.Compare(b.cost, a.cost) })
	hands, loads, hash := make([][]strips.Case, count), make([]int64, count), sha256.New()
	for _, p := range pieces {
		least := slices.Index(loads, slices.Min(loads))
		hands[least], loads[least] = append(hands[least], p.Case), loads[least]+p.cost
		fmt.Fprintln(hash, least, p.Width, p.Height, p.Margin, p.Path)
	}
	return hands, fmt.Sprintf("%.16x", hash.Sum(nil))
}

// easyCost is the cost of a box that closes in one attempt: points times iterations.
func easyCost(box certificates.Box) int64 { return 150 * int64(box.Width*box.Height) }

// guessCost is a rough fit to measured runs. Only the balance depends on it.
func guessCost(claim model.Claim, box certificates.Box, target int) int64 {
	if box.Width*box.Height <= target {
		return 1
	}
	// The hardest drawings are nearly round and about 5B/6 across. off is how far the
	// box's middle size is from that, in hundredths; being too small counts for more.
	hardest := max(1, claim.Budget*5/6)
	off := func(side int) int { return 100 * (side - box.Margin - hardest) / hardest }
	w, h := off(box.Width), off(box.Height)
	distance := max(w, -2*w)/2 + max(h/2, -h)
	// Round it, attempts run to their end. Further off they stop ever sooner.
	iterations := max(10, 200-2*max(w, -w)/3-3*max(h/2, -h))
	// Below a bound that falls with the distance, a tree doubles every 3% or so.
	if over := 100*typical(claim)*5/4/max(1, target) - 100 - distance/2; over > 0 {
		iterations = 200 << min(over/4, 30) * (4 + over%4) / 4
	}
	return int64(iterations) * int64(box.Width*box.Height)
}

// Shard closes some cases at the target, in one pass.
func (p *Prover) Shard(ctx context.Context, target int, cases []strips.Case) error {
	return p.shard(ctx, target, feedCases(cases))
}

// ShardOfPlan closes, at the target, every count-th leaf of a looser proof, from
// the index-th on. Neighbouring leaves are about equally hard.
func (p *Prover) ShardOfPlan(ctx context.Context, target int, plan *certificates.Reader, frames int64, index, count int) error {
	if err := p.fits(plan.Header); err != nil {
		return err
	}
	dealt := 0
	return p.shard(ctx, target, func() (batch, error) {
		frame, err := plan.Next()
		if err != nil {
			return batch{}, err
		}
		first := dealt
		b := batch{record: workdir.Record{Frame: frame}, weight: 1 / float64(frames)}
		b.wanted = func(leaf int) bool { return (first+leaf)%count == index-1 }
		err = eachLeaf(frame, func(box certificates.Box, leaf certificates.Leaf) error {
			b.record.Box, dealt = box, dealt+1
			return strips.Validate(p.claim, box, leaf.Path)
		})
		return b, err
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
