// Package drawing finds the lines that a set of dots can hold under borrowing rules.
package drawing

import (
	"kreski/model"
)

// Dots is a set of dots, to be drawn on in one variant.
type Dots struct {
	variant model.Variant
	sorted  []model.Point
	has     map[model.Point]bool
}

// On returns the set of these dots.
func On(v model.Variant, dots []model.Point) Dots {
	d := Dots{variant: v, sorted: model.Sorted(dots), has: make(map[model.Point]bool, len(dots))}
	for _, p := range dots {
		d.has[p] = true
	}
	return d
}

// Lines returns as many lines as fit. No two runs compete, so each is filled from its first dot.
func (d Dots) Lines() []model.Move {
	var moves []model.Move
	for _, p := range d.sorted {
		for dir := range model.Directions {
			if d.has[p.Step(dir, -1)] {
				continue
			}
			for k := range d.holds(1 + d.run(p, dir, 1)) {
				moves = append(moves, model.Move{Line: model.Line{From: p.Step(dir, k*d.stride()), Dir: dir}})
			}
		}
	}
	return moves
}

// Gain is an empty point, and the number of lines that a dot there would add.
type Gain struct {
	At    model.Point `json:"at"`
	Lines int         `json:"lines"`
}

// Gains lists the points where a dot would add a line.
func (d Dots) Gains() []Gain {
	var rim []model.Point
	for _, p := range d.sorted {
		for dir := range model.Directions {
			rim = append(rim, p.Step(dir, -1), p.Step(dir, 1))
		}
	}
	gains := []Gain{}
	for _, p := range model.Sorted(rim) {
		if d.has[p] {
			continue
		}
		lines := 0
		for dir := range model.Directions {
			before, after := d.run(p, dir, -1), d.run(p, dir, 1)
			lines += d.holds(before+1+after) - d.holds(before) - d.holds(after)
		}
		if lines > 0 {
			gains = append(gains, Gain{p, lines})
		}
	}
	return gains
}

// run counts the dots that follow p without a gap, going one way (1) or the other (-1).
func (d Dots) run(p model.Point, dir model.Direction, way int) int {
	n := 0
	for d.has[p.Step(dir, way*(n+1))] {
		n++
	}
	return n
}

// stride is the distance between the first points of neighbouring lines in a run.
func (d Dots) stride() int {
	if d.variant.Touching() {
		return d.variant.Length() - 1
	}
	return d.variant.Length()
}

// holds is the number of lines that fit a run of so many dots.
func (d Dots) holds(dots int) int {
	if dots < d.variant.Length() {
		return 0
	}
	return 1 + (dots-d.variant.Length())/d.stride()
}
