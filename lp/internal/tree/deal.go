package tree

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"slices"
	"sort"

	"kreski/certificates"
	"kreski/lp/internal/strips"
	"kreski/model"
)

const (
	// A hard box is split until each shard can have about this many pieces, so that
	// the errors in their guessed costs even out.
	piecesPerShard = 6
	// A piece that is guessed to need fewer iterations is not worth a second start.
	leastToSplit = 430
	// coldStart is what a piece loses by having no parent's numbers to start from.
	coldStart = 50
)

// A piece is a case with a guess at the iterations that it needs.
type piece struct {
	strips.Case
	iterations int64
}

// cost lies between the piece's time, which follows its points, and its bare
// iterations, so that both come out even.
func (p piece) cost(budget int) int64 {
	return p.iterations * int64(p.Width*p.Height+budget*budget/2)
}

// Deal divides a claim among count shards, in integers alone, so that every machine
// comes to the same result. It returns each shard's cases and a fingerprint of them all.
func Deal(claim model.Claim, target, count int) (hands [][]strips.Case, fingerprint string) {
	pieces := cut(claim, target, count)
	// The dearest first, each to the shard that has least so far.
	slices.SortStableFunc(pieces, func(a, b piece) int { return cmp.Compare(b.cost(claim.Budget), a.cost(claim.Budget)) })
	type load struct {
		cost  int64
		shard int
	}
	loads := make([]load, count) // in rising order
	for i := range loads {
		loads[i].shard = i
	}
	hands, hash := make([][]strips.Case, count), sha256.New()
	for _, p := range pieces {
		least := load{loads[0].cost + p.cost(claim.Budget), loads[0].shard}
		place := sort.Search(count-1, func(i int) bool { return loads[i+1].cost > least.cost })
		copy(loads, loads[1:place+1])
		loads[place] = least
		hands[least.shard] = append(hands[least.shard], p.Case)
		fmt.Fprintln(hash, least.shard, p.Width, p.Height, p.Margin, p.Path)
	}
	return hands, fmt.Sprintf("%.16x", hash.Sum(nil))
}

// cut splits the boxes that would need a tree anyway. It ends because every split
// takes a piece nearer to 125 iterations, which is below leastToSplit.
func cut(claim model.Claim, target, count int) []piece {
	var pieces []piece
	var total int64
	for _, root := range strips.Roots(claim) {
		p := piece{root, guessIterations(claim, root.Box, target)}
		pieces, total = append(pieces, p), total+p.cost(claim.Budget)
	}
	for i := 0; i < len(pieces) && count > 1; i++ {
		for p := pieces[i]; p.iterations > leastToSplit && p.cost(claim.Budget) > total/int64(piecesPerShard*count); p = pieces[i] {
			sides, found := p.split(claim.Budget)
			if !found {
				break
			}
			pieces[i] = sides[0]
			pieces = append(pieces, sides[1])
		}
	}
	return pieces
}

// split divides a piece on a point that good drawings may or may not reach. Each
// point found present moves the next one outwards, and each absent one inwards.
func (p piece) split(budget int) (sides [2]piece, found bool) {
	diameter, symmetric := 48, true // in hundredths of the budget
	for _, turn := range p.Path {
		if symmetric = symmetric && turn.Side == 1; symmetric {
			diameter += 5
		} else {
			diameter += [2]int{-3, 3}[turn.Side]
		}
	}
	point, found := p.RimPoint(budget * diameter / 100)
	// In tenths. A symmetric case keeps its best drawings on the side that has the dot,
	// but the first split of a square gives that side eight dots, and the other one gap.
	shares := [2]int64{5, 5}
	switch {
	case len(p.Path) == 0 && p.Width == p.Height:
		shares = [2]int64{6, 4}
	case symmetric:
		shares = [2]int64{4, 6}
	}
	for side, share := range shares {
		sides[side] = piece{p.Child(certificates.Turn{Point: point, Side: side}), p.iterations*share/10 + coldStart}
	}
	return sides, found
}

// guessIterations is a fit to each box's iterations in 5T with budget 36, at the
// targets 484, 450 and 435. Only the balance depends on it.
func guessIterations(claim model.Claim, box certificates.Box, target int) int64 {
	if box.Width*box.Height <= target {
		return 0
	}
	// The middle size of the box's drawings, in hundredths of the budget.
	size := func(side int) int { return 100 * (side - box.Margin) / max(1, claim.Budget) }
	w, h := size(box.Width), size(box.Height)
	// Any box takes one attempt, which is short if the box is flat.
	attempt := min(110, 5+h*h/70)
	// The tree's logarithm, in hundredths of a doubling, rises as the target falls. It
	// peaks near 90 x 80: wider drawings waste dots, and smaller ones lack room.
	depth := min(1000*typical(claim)/max(1, target)-830, 500)
	tree := min(860+4*depth-11*(w-90)-max(h-80, 0)+5*min(h-75, 0), 1010+8*depth+10*(w-90)+28*(h-80))
	tree = min(max(tree, 0), 3000)
	grown := int64(100+tree%100) << (tree / 100) / 100
	// A box that needs a tree first runs its attempt to the end.
	return int64(attempt) + grown + min(grown, 130)
}
