// Package strips finds the multipliers and shares that close one case of a strip
// proof (docs/proof.md). It has its own reading of the rules, apart from the
// checker's, and nothing in it is trusted.
package strips

import (
	"slices"

	"kreski/certificates"
	"kreski/model"
)

// Case is a family of connected drawings with one bounding box. Its methods
// return new cases and never change it.
type Case struct {
	certificates.Box
	// Lo and Hi are the range of each corner's cut, narrowed by symmetry.
	Lo, Hi [4]int
	// Path leads to the case from the root.
	Path []certificates.Turn
	// claimed is the root of a single-case proof, which gets no symmetry.
	claimed *model.Case
}

// Roots lists the cases that a proof of the claim starts from.
func Roots(claim model.Claim) []Case {
	if c := claim.Case; c != nil {
		return []Case{Root(claim, certificates.Box{Width: c.Width, Height: c.Height})}
	}
	var roots []Case
	for height := 1; 3*height < 4*claim.Budget; height++ {
		for width := height; 2*width+height < 4*claim.Budget; width++ {
			roots = append(roots, Root(claim, certificates.Box{Width: width, Height: height}))
		}
	}
	return roots
}

// Root is the root case of one of the claim's boxes.
func Root(claim model.Claim, box certificates.Box) Case {
	if c := claim.Case; c != nil {
		return Case{Box: box, Lo: c.Lo, Hi: c.Hi, claimed: c}
	}
	top := box.Height - 1
	return Case{Box: box, Hi: [4]int{top, top, top, top}}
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
	if turn.Dot {
		return c
	}
	if turn.Side == 0 {
		c.Hi[turn.A] = min(c.Hi[turn.A], turn.B)
	} else {
		c.Lo[turn.A] = max(c.Lo[turn.A], turn.B+1)
	}
	for c.claimed == nil && c.orient() {
	}
	return c
}

// orient narrows the ranges once, by the rule that the cuts are the greatest of
// their images in dictionary order, and reports whether anything changed.
func (c *Case) orient() bool {
	lo, hi := c.Lo, c.Hi
	// The images of the corners 0, 1, 2, 3 go round the box, one way or the other.
	for first := range 4 {
		for _, way := range [...]int{1, 3} {
			if swapsSides := (first%2 == 1) == (way == 1); swapsSides && c.Width != c.Height {
				continue
			}
			for corner, tied := 0, true; corner < 4 && tied; corner++ {
				image := (first + way*corner) % 4
				c.Hi[image] = min(c.Hi[image], c.Hi[corner])
				c.Lo[corner] = max(c.Lo[corner], c.Lo[image])
				tied = image == corner || c.Lo[image] >= c.Hi[corner]
			}
		}
	}
	return lo != c.Lo || hi != c.Hi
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
		left := max(c.Lo[0]-y, c.Lo[3]-(c.Height-1-y))
		right := c.Width - 1 - max(c.Lo[1]-y, c.Lo[2]-(c.Height-1-y))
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
	if c.claimed != nil {
		for _, p := range c.claimed.Absent {
			fix(p.X, p.Y, banned)
		}
		for _, p := range c.claimed.Present {
			fix(p.X, p.Y, present)
		}
	}
	for _, turn := range c.Path {
		if turn.Dot {
			fix(turn.A, turn.B, banned+mark(turn.Side))
		}
	}
	for corner, lo := range c.Lo {
		possible = possible && lo <= c.Hi[corner]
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
func (c Case) tracks(d model.Direction) int {
	switch d {
	case model.Horizontal:
		return c.Height
	case model.Vertical:
		return c.Width
	}
	return c.Width + c.Height - 1
}

// Pinned gives the first and last track that certainly lie within the drawing.
func (c Case) Pinned(d model.Direction) (first, last int) {
	last = c.tracks(d) - 1
	switch d {
	case model.Falling:
		return c.Hi[3], last - c.Hi[1]
	case model.Rising:
		return c.Hi[0], last - c.Hi[2]
	}
	return 0, last
}

func (c Case) isPinned(d model.Direction, track int) bool {
	first, last := c.Pinned(d)
	return first <= track && track <= last
}
