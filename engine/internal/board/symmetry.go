package board

import (
	"slices"

	"kreski/model"
)

// Symmetries returns a table of each line's image for every rotation and
// reflection, other than the identity, that keeps the start and the region in
// place. The grid's extra points must have those symmetries too.
func (g *Grid) Symmetries() [][]Line {
	start := model.Sorted(g.claim.Start)
	var region []model.Point
	if g.claim.Region != nil {
		region = g.claim.Region.Points()
	}
	anchor := start
	if len(anchor) == 0 {
		anchor = region
	}
	corner, _ := model.Bounds(anchor)
	var tables [][]Line
	for s := model.Symmetry(1); s < model.Symmetries; s++ {
		turned, _ := model.Bounds(images(anchor, s.Apply))
		move := func(p model.Point) model.Point { return s.Apply(p).Add(corner.Sub(turned)) }
		if slices.Equal(images(start, move), start) && slices.Equal(images(region, move), region) {
			tables = append(tables, g.lineImages(move))
		}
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

func (g *Grid) lineImages(move func(model.Point) model.Point) []Line {
	v := g.claim.Variant
	table := make([]Line, g.Size())
	for slot, state := range g.start {
		if state&costBits >= Forbidden {
			continue
		}
		line := g.Plane(Line(slot))
		from, to := move(line.From), move(line.End(v))
		for d := range model.Directions {
			if image := (model.Line{From: from, Dir: d}); image.End(v) == to {
				table[slot], _ = g.Find(image)
			} else if image.From = to; image.End(v) == from {
				table[slot], _ = g.Find(image)
			}
		}
	}
	return table
}
