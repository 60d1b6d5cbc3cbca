package board

import (
	"slices"

	"kreski/certificates"
	"kreski/model"
)

// Keepers lists the rotations and reflections that keep the claim's start and region
// in place, the identity first.
func Keepers(claim model.Claim) (keepers []certificates.Placement) {
	start := model.Sorted(claim.Start)
	var region []model.Point
	if claim.Region != nil {
		region = claim.Region.Points()
	}
	anchor := start
	if len(anchor) == 0 {
		anchor = region
	}
	corner, _ := model.Bounds(anchor)
	for s := range model.Symmetries {
		turned, _ := model.Bounds(images(anchor, s.Apply))
		at := certificates.Placement{Symmetry: s, Shift: corner.Sub(turned)}
		if slices.Equal(images(start, at.Apply), start) && slices.Equal(images(region, at.Apply), region) {
			keepers = append(keepers, at)
		}
	}
	return keepers
}

// Symmetries returns a table of each line's image for every one of Keepers but the
// identity. The grid's extra points must have those symmetries too.
func (g *Grid) Symmetries() (tables [][]Line) {
	for _, at := range Keepers(g.claim)[1:] {
		table := make([]Line, g.Size())
		for slot, state := range g.start {
			if state&costBits < Forbidden {
				table[slot], _ = g.Find(Image(g.Plane(Line(slot)), g.claim.Variant, at))
			}
		}
		tables = append(tables, table)
	}
	return tables
}

func images(points []model.Point, move func(model.Point) model.Point) []model.Point {
	moved := make([]model.Point, len(points))
	for i, p := range points {
		moved[i] = move(p)
	}
	return model.Sorted(moved)
}

// Image returns the line as placed.
func Image(line model.Line, v model.Variant, at certificates.Placement) model.Line {
	from, to := at.Apply(line.From), at.Apply(line.End(v))
	for d := model.Direction(0); ; d++ {
		if image := (model.Line{From: from, Dir: d}); image.End(v) == to {
			return image
		} else if image.From = to; image.End(v) == from {
			return image
		}
	}
}
