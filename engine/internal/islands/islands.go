// Package islands divides a start into groups of dots whose games never meet, and
// puts what is known of each together. docs/exhaustion.md has the argument.
package islands

import (
	"fmt"
	"slices"

	"kreski/certificates"
	"kreski/engine/internal/board"
	"kreski/engine/internal/enumerate"
	"kreski/model"
)

// Shape is a set of dots, and what has been seen of its standard games.
type Shape struct {
	Claim model.Claim
	// Ground is the points that hold a dot in some game seen, the start's included.
	Ground []model.Point
	// Sampled says that random games have been played, and Estimate is then a guess
	// at the number of positions, or zero if none has been made.
	Sampled  bool
	Estimate float64
	// Tally is nil until every position has been visited. Best and Worst are its games.
	Tally       *enumerate.Tally
	Best, Worst []model.Move
}

// Idle reports whether the shape has too few dots for a move.
func (s *Shape) Idle() bool { return len(s.Claim.Start) < s.Claim.Variant.Length()-1 }

// Island is a shape at its place in the start.
type Island struct {
	*Shape
	At certificates.Placement
}

// Division is a start in islands. The start's symmetries carry islands onto islands.
type Division struct {
	Islands []Island
	// Shapes are those of Islands, once each.
	Shapes []*Shape

	claim      model.Claim
	symmetries []certificates.Placement
	number     map[model.Point]int // of each dot, in claim.Start
	leader     []int               // a forest over the dots, with a tree for each island
	known      map[string]*Shape
}

// New makes each dot of a valid claim's start an island.
func New(claim model.Claim) *Division {
	claim.Start = model.Sorted(claim.Start)
	d := &Division{claim: claim, symmetries: board.Keepers(claim), number: map[model.Point]int{}, known: map[string]*Shape{}}
	for i, dot := range claim.Start {
		d.number[dot], d.leader = i, append(d.leader, i)
	}
	d.regroup()
	return d
}

func (d *Division) root(dot model.Point) int {
	i := d.number[dot]
	for ; d.leader[i] != i; i = d.leader[i] {
		d.leader[i] = d.leader[d.leader[i]]
	}
	return i
}

// Merge joins the islands whose grounds are not apart, and reports whether any were.
func (d *Division) Merge() (merged bool) {
	joined := map[[2]int]bool{}
	join := func(a, b int) {
		if a == b || joined[[2]int{a, b}] {
			return
		}
		joined[[2]int{a, b}], merged = true, true
		for _, s := range d.symmetries {
			d.leader[d.root(s.Apply(d.Islands[a].dot()))] = d.root(s.Apply(d.Islands[b].dot()))
		}
	}
	owner := map[model.Point]int{}
	for i, island := range d.Islands {
		for _, p := range island.Ground {
			p = island.At.Apply(p)
			if other, taken := owner[p]; taken {
				join(i, other)
			}
			owner[p] = i
		}
	}
	length := d.claim.Variant.Length()
	var met []int
	for p := range owner {
		for dir := range model.Directions {
			met = met[:0]
			for k := 0; k < length && len(met) >= k-1; k++ {
				if island, owned := owner[p.Step(dir, k)]; owned {
					met = append(met, island)
				}
			}
			for i := 1; i < len(met) && len(met) >= length-1; i++ {
				join(met[0], met[i])
			}
		}
	}
	if merged {
		d.regroup()
	}
	return merged
}

// dot is one of the island's dots in the start.
func (i Island) dot() model.Point { return i.At.Apply(i.Claim.Start[0]) }

func (d *Division) regroup() {
	var groups [][]model.Point
	groupOf := map[int]int{}
	for _, dot := range d.claim.Start {
		root := d.root(dot)
		if _, seen := groupOf[root]; !seen {
			groupOf[root], groups = len(groups), append(groups, nil)
		}
		groups[groupOf[root]] = append(groups[groupOf[root]], dot)
	}
	d.Islands, d.Shapes = nil, nil
	listed := map[*Shape]bool{}
	for _, dots := range groups {
		island := d.islandOf(dots)
		if d.Islands = append(d.Islands, island); !listed[island.Shape] {
			listed[island.Shape], d.Shapes = true, append(d.Shapes, island.Shape)
		}
	}
}

// islandOf lets congruent islands share a shape, unless a region tells them apart.
func (d *Division) islandOf(dots []model.Point) Island {
	form, at := dots, certificates.Placement{}
	if d.claim.Region == nil {
		form = model.Canonical(dots)
		corner, _ := model.Bounds(dots)
		for ; ; at.Symmetry++ {
			turned, _ := model.Bounds(Images(form, certificates.Placement{Symmetry: at.Symmetry}))
			if at.Shift = corner.Sub(turned); slices.Equal(model.Sorted(Images(form, at)), dots) {
				break
			}
		}
	}
	key := fmt.Sprint(form)
	if d.known[key] == nil {
		claim := d.claim
		claim.Start, claim.Budget = form, len(form)
		d.known[key] = &Shape{Claim: claim, Ground: form}
	}
	return Island{d.known[key], at}
}

// Images returns the points as placed, in their order.
func Images(points []model.Point, at certificates.Placement) []model.Point {
	images := make([]model.Point, len(points))
	for i, p := range points {
		images[i] = at.Apply(p)
	}
	return images
}
