package anneal

import (
	"kreski/model"
)

// canvas is a set of dots in a box, with the number of lines that they hold.
type canvas struct {
	variant model.Variant
	origin  model.Point
	width   int
	steps   [model.Directions]int
	dot     []bool
	allowed []bool // false on the border, so that every run ends inside the box
	holds   []int  // the lines in a run, by its number of dots

	dots, lines int
}

// newCanvas returns an empty canvas for the points from lo to hi that the claim allows.
func newCanvas(claim model.Claim, lo, hi model.Point) *canvas {
	width, height := hi.X-lo.X+3, hi.Y-lo.Y+3
	c := &canvas{
		variant: claim.Variant, origin: lo.Sub(model.Point{X: 1, Y: 1}), width: width,
		dot: make([]bool, width*height), allowed: make([]bool, width*height), holds: make([]int, max(width, height)),
	}
	for d := range model.Directions {
		c.steps[d] = d.Unit().X + d.Unit().Y*width
	}
	for y := 1; y < height-1; y++ {
		for x := 1; x < width-1; x++ {
			p := c.point(y*width + x)
			c.allowed[y*width+x] = p.InRange() && claim.Region.Contains(p)
		}
	}
	for run := c.variant.Length(); run < len(c.holds); run++ {
		c.holds[run] = c.holds[run-c.pitch()] + 1
	}
	return c
}

// pitch is the distance from the start of one line to the next in a full run.
func (c *canvas) pitch() int {
	if c.variant.Touching() {
		return c.variant.Length() - 1
	}
	return c.variant.Length()
}

func (c *canvas) point(cell int) model.Point {
	return c.origin.Add(model.Point{X: cell % c.width, Y: cell / c.width})
}

// cell finds a point, and reports whether a dot may go there.
func (c *canvas) cell(p model.Point) (int, bool) {
	p = p.Sub(c.origin)
	cell := p.Y*c.width + p.X
	return cell, p.X >= 0 && p.X < c.width && cell >= 0 && cell < len(c.dot) && c.allowed[cell]
}

// flip adds or removes a dot.
func (c *canvas) flip(cell int) {
	gain := 0
	for _, step := range c.steps {
		before, after := c.run(cell-step, -step), c.run(cell+step, step)
		gain += c.holds[before+1+after] - c.holds[before] - c.holds[after]
	}
	if c.dot[cell] = !c.dot[cell]; c.dot[cell] {
		c.dots, c.lines = c.dots+1, c.lines+gain
	} else {
		c.dots, c.lines = c.dots-1, c.lines-gain
	}
}

// run counts the dots in a row from a cell.
func (c *canvas) run(cell, step int) (dots int) {
	for dot := c.dot; dot[cell]; cell += step {
		dots++
	}
	return dots
}

// fill puts dots on these cells of an empty canvas.
func (c *canvas) fill(cells []int) {
	for _, cell := range cells {
		c.dot[cell] = true
	}
	c.dots = len(cells)
	c.eachLine(func(int, model.Direction) { c.lines++ })
}

// eachLine packs lines into every run from its first dot.
func (c *canvas) eachLine(visit func(cell int, d model.Direction)) {
	for cell, dot := range c.dot {
		for d, step := range c.steps {
			if !dot || c.dot[cell-step] {
				continue
			}
			for k := range c.holds[c.run(cell, step)] {
				visit(cell+k*c.pitch()*step, model.Direction(d))
			}
		}
	}
}

func (c *canvas) drawing(budget int) model.Game {
	game := model.Game{Variant: c.variant, Rules: model.Borrow, Budget: budget, Moves: make([]model.Move, 0, c.lines)}
	c.eachLine(func(cell int, d model.Direction) {
		game.Moves = append(game.Moves, model.Move{Line: model.Line{From: c.point(cell), Dir: d}})
	})
	return game
}
