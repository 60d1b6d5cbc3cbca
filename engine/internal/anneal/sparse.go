package anneal

import (
	"slices"

	"kreski/model"
)

// sparseTemperature is in dots less lines.
const sparseTemperature = 0.4

// sparse reports whether the best drawing is a few crossing lines, and no solid
// shape. Flipping single dots on a rim finds those badly.
func sparse(score, budget int) bool { return score < budget }

// annealSparse lowers dots less lines by drawing whole lines through its dots and
// rubbing out single dots, while a pull holds the lines near one more than the best.
func (a *attempt) annealSparse(claim model.Claim) {
	a.canvas, _ = canvasFor(claim, model.Point{}, 8*a.goal())
	usable := make([]bool, len(a.dot))
	all := innermost(shape{}.orbits(a.canvas), len(a.dot))
	for _, cell := range all {
		usable[cell] = true
	}
	pull := 2 + 3*a.random.Float64()
	var dots, changed []int
	for left := flipsPerDot * a.goal(); left > 0; left -= flipsPerTake {
		flips, want := a.race.Take(flipsPerTake), a.race.Score()+1
		if flips == 0 || len(all) == 0 {
			return
		}
		energy := func() float64 { return float64(a.dots-a.lines) + pull*float64(max(want-a.lines, 0)) }
		for range flips {
			before, cell := energy(), all[a.random.IntN(min(len(all), 25))]
			if len(dots) > 0 {
				cell = dots[a.random.IntN(len(dots))]
			}
			if changed = append(changed[:0], cell); len(dots) == 0 || a.random.IntN(3) > 0 {
				changed = a.missing(changed[:0], cell, claim.Variant.Length(), usable)
			}
			a.flipAll(changed)
			offer(a.race, a.canvas, a.budget)
			if energy()-before > sparseTemperature*a.random.ExpFloat64() {
				a.flipAll(changed)
				continue
			}
			dots = slices.DeleteFunc(append(dots, changed...), func(cell int) bool { return !a.dot[cell] })
		}
	}
}

// missing appends the empty cells of a random line through a cell, or none if it does not fit.
func (a *attempt) missing(cells []int, through, length int, usable []bool) []int {
	step := a.steps[a.random.IntN(len(a.steps))]
	first := through - step*a.random.IntN(length)
	for k := range length {
		cell := first + k*step
		if cell < 0 || cell >= len(usable) || !usable[cell] {
			return cells[:0]
		}
		if !a.dot[cell] {
			cells = append(cells, cell)
		}
	}
	return cells
}
