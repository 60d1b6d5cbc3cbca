// Package strips finds the multipliers and shares that close one case of a strip
// proof (docs/proof.md). It has its own reading of the rules, apart from the
// checker's, and nothing in it is trusted.
package strips

import (
	"slices"

	"kreski/certificates"
	"kreski/model"
)

// Case is a family of connected drawings in one box. Its methods return new cases
// and never change it.
type Case struct {
	certificates.Box
	// Path leads to the case from the root.
	Path []certificates.Turn

	cuts            [4]int // the corners' least cuts
	absent, present []model.Point
	pinned          [model.Directions]struct{ first, last int }
	// symmetries are those of the box that leave the case as it is.
	symmetries []model.Symmetry
}

// Roots lists the cases that a proof of the claim starts from: boxes that between
// them hold every size of drawing, w x h with h <= w and 2w + h < 4B.
func Roots(claim model.Claim) []Case {
	if c := claim.Case; c != nil {
		return []Case{Root(claim, certificates.Box{Width: c.Width, Height: c.Height})}
	}
	var roots []Case
	// A wider margin shares a tree among more sizes, but blurs the drawings more.
	margin := min(3, (claim.Budget+2)/13)
	for h := 1; 3*h < 4*claim.Budget; h += 2*margin + 1 {
		for w := h; 2*w+h < 4*claim.Budget; w += 2*margin + 1 {
			roots = append(roots, Root(claim, certificates.Box{Width: w + 2*margin, Height: h + 2*margin, Margin: margin}))
		}
	}
	return roots
}

// Root is the root case of a box.
func Root(claim model.Claim, box certificates.Box) Case {
	far := box.Height - 1 + box.Margin
	given := model.Case{Hi: [4]int{far, far, far, far}}
	c := Case{Box: box, symmetries: []model.Symmetry{0, 1, 2, 3, 4, 5, 6, 7}}
	if claim.Case != nil {
		given, c.symmetries = *claim.Case, c.symmetries[:1]
	} else if box.Width != box.Height {
		c.symmetries = c.symmetries[:4]
	}
	for d, inset := range [...][2]int{{box.Margin, box.Margin}, {box.Margin, box.Margin}, {given.Hi[3], given.Hi[1]}, {given.Hi[0], given.Hi[2]}} {
		c.pinned[d].first, c.pinned[d].last = inset[0], c.tracks(model.Direction(d))-1-inset[1]
	}
	c.cuts, c.absent = given.Lo, given.Absent
	for _, p := range given.Present {
		c.require(p)
	}
	return c
}

// Follow returns the case at the end of a path from a box's root.
func Follow(claim model.Claim, box certificates.Box, path []certificates.Turn) Case {
	c := Root(claim, box)
	for _, turn := range path {
		c = c.Child(turn)
	}
	return c
}

// Child is one side of a split.
func (c Case) Child(turn certificates.Turn) Case {
	c.Path = append(slices.Clip(c.Path), turn)
	var fixing []model.Symmetry
	for _, s := range c.symmetries {
		image := c.image(s, turn.Point)
		if turn.Side == 1 {
			c.require(image)
		} else if image == turn.Point {
			fixing = append(fixing, s)
		}
	}
	if turn.Side == 0 {
		c.absent, c.symmetries = append(slices.Clip(c.absent), turn.Point), fixing
	}
	return c
}

func (c *Case) require(p model.Point) {
	c.present = append(slices.Clip(c.present), p)
	corner := model.CornerDistances(p, c.Width, c.Height)
	for d, track := range [...]int{p.Y, p.X, corner[3], corner[0]} {
		c.pinned[d].first, c.pinned[d].last = min(c.pinned[d].first, track), max(c.pinned[d].last, track)
	}
}

// RimPoint picks a point to split on without solving anything: one on a circle of
// the given diameter about the box's middle, and well round it from the last ones.
func (c Case) RimPoint(diameter int) (model.Point, bool) {
	// Points of a circle of radius 100, each about a golden angle from the one before.
	circle := [...]model.Point{{X: 98, Y: 20}, {X: -86, Y: 52}, {X: 28, Y: -96}, {X: 44, Y: 90}, {X: -93, Y: -36}, {X: 93, Y: -36}, {X: -44, Y: 90}, {X: -28, Y: -96}, {X: 86, Y: 52}, {X: -98, Y: 20}, {X: 59, Y: -81}, {X: 11, Y: 99}, {X: -75, Y: -66}}
	marks, _ := c.marks(nil)
	across := func(side int) int { return max(0, min(side-2*c.Margin-4, diameter)) }
	for i := len(c.Path); i < len(circle); i++ {
		p := model.Point{X: (100*c.Width + across(c.Width)*circle[i].X) / 200, Y: (100*c.Height + across(c.Height)*circle[i].Y) / 200}
		if marks[p.Y*c.Width+p.X] == open {
			return p, true
		}
	}
	return model.Point{}, false
}

// image turns a point about the middle of the box.
func (c Case) image(s model.Symmetry, p model.Point) model.Point {
	q := s.Apply(model.Point{X: 2*p.X - c.Width + 1, Y: 2*p.Y - c.Height + 1})
	return model.Point{X: (q.X + c.Width - 1) / 2, Y: (q.Y + c.Height - 1) / 2}
}

// A mark is what a case says of a point.
type mark uint8

const (
	open mark = iota
	banned
	present
)

// marks fills in each point's mark, in reading order. It also counts the unbanned
// points, or gives 0 for a case that contradicts itself.
func (c Case) marks(marks []mark) ([]mark, int) {
	marks, room, possible := marks[:0], 0, true
	for y := range c.Height {
		left := max(c.cuts[0]-y, c.cuts[3]-(c.Height-1-y))
		right := c.Width - 1 - max(c.cuts[1]-y, c.cuts[2]-(c.Height-1-y))
		for x := range c.Width {
			if x < left || x > right {
				marks = append(marks, banned)
			} else {
				marks, room = append(marks, open), room+1
			}
		}
	}
	fix := func(x, y int, m mark) {
		at := &marks[y*c.Width+x]
		if *at == open && m == banned {
			room--
		}
		possible, *at = possible && (*at == open || *at == m), m
	}
	for _, p := range c.absent {
		fix(p.X, p.Y, banned)
	}
	for _, p := range c.present {
		fix(p.X, p.Y, present)
	}
	if !possible {
		return marks, 0
	}
	return marks, room
}

// Room is the bound that needs no multipliers: the number of unbanned points.
func (c Case) Room() int {
	_, room := c.marks(make([]mark, 0, c.Width*c.Height))
	return room
}

// tracks is the number of tracks of one direction that meet the box.
func (c *Case) tracks(d model.Direction) int {
	switch d {
	case model.Horizontal:
		return c.Height
	case model.Vertical:
		return c.Width
	}
	return c.Width + c.Height - 1
}

// isPinned reports whether a track certainly lies within the drawing.
func (c *Case) isPinned(d model.Direction, track int) bool {
	return c.pinned[d].first <= track && track <= c.pinned[d].last
}
