// Package anneal looks for drawings under borrowing rules. A drawing is taken as
// a set of dots, in which every run holds as many lines as fit.
package anneal

import (
	"fmt"
	"math"
	"math/rand/v2"

	"kreski/engine/internal/race"
	"kreski/model"
)

const (
	// temperature is in dots less lines, for each dot flipped.
	temperature = 0.25
	// spring pulls the number of dots towards the goal. Being k off costs spring k² / goal.
	spring = 0.7
	// These set the length of an attempt, and of the trial that comes before it.
	flipsPerDot, trialFlipsPerDot = 1000, 40
	// overreach is the most that a goal may be above what would beat the best, as a share.
	overreach = 0.06
	// flipsPerTake is the number of flips between looks at the race and at the rim.
	flipsPerTake = 1024
)

// Begin offers plain discs of growing size, which gives the annealing a size to aim
// at. It ends the race if there is no point in going on: the drawing is optimal, or
// it has reached a limit.
func Begin(r *race.Race, claim model.Claim) (optimal bool, limit string) {
	if claim.Region != nil {
		c, _ := canvasFor(claim, model.Point{}, 0)
		c.fill(innermost(shape{}.orbits(c), math.MaxInt))
		// More dots never hold fewer lines.
		if c.lines == 0 || offer(r, c, claim.Budget) {
			r.End()
			return true, ""
		}
	}
	// Lines of four that touch outnumber the dots of a large disc, whatever the budget.
	endless := claim.Variant == model.Touching4
	for dots := 1; !r.Over(); dots += 1 + dots/4 {
		c, middle2 := canvasFor(claim, model.Point{}, dots)
		c.fill(innermost(shape{centre2: middle2}.orbits(c), dots))
		if c.lines > model.MaxMoves && c.dots-c.lines <= claim.Budget {
			r.End()
			return false, fmt.Sprintf("a drawing passes the limit of %d lines", model.MaxMoves)
		}
		offer(r, c, claim.Budget)
		if c.dots < dots || c.dots-c.lines > claim.Budget && !endless {
			break
		}
	}
	return false, ""
}

// offer reports whether the canvas is within the budget and the limit on lines.
func offer(r *race.Race, c *canvas, budget int) bool {
	fits := c.dots-c.lines <= budget && c.lines <= model.MaxMoves
	if fits && c.lines > r.Score() {
		r.Offer(c.drawing(budget))
	}
	return fits
}

// Run is one thread's search. It makes attempts until the race is over: most from a
// new shape, and some from the best drawing.
func Run(r *race.Race, claim model.Claim, random *rand.Rand) {
	bar := 0.1
	for round := 0; !r.Over(); round++ {
		a := attempt{race: r, budget: claim.Budget, random: random, lift: random.Float64()}
		// Good sizes are scattered, so the goal is sometimes well above the best.
		a.stretch = 1 + overreach*random.Float64()*random.Float64()
		if round%2 == 0 && sparse(r.Score(), claim.Budget) {
			a.annealSparse(claim)
			continue
		}
		if best := r.Best(); round%8 == 0 && best.Score() > 0 {
			a.startFrom(claim, best)
		} else {
			var s shape
			s, a.canvas = randomShape(random, claim, a.goal())
			a.orbits = s.orbits(a.canvas)
			a.fill(innermost(a.orbits, a.goal()))
		}
		// Most shapes show early that they are poor, so only one in a few gets its full time.
		if a.anneal(trialFlipsPerDot); passes(&bar, a.excess()) {
			a.anneal(flipsPerDot)
		}
	}
}

// passes reports whether a figure is below a bar, and moves the bar so that one in five is.
func passes(bar *float64, figure float64) bool {
	const step = 0.002
	if figure > *bar {
		*bar += step
		return false
	}
	*bar -= 4 * step
	return true
}

// attempt is one run of annealing.
type attempt struct {
	*canvas
	race    *race.Race
	random  *rand.Rand
	budget  int
	stretch float64
	// lift makes up for what it costs to grow, as a share of the budget for each goal's worth
	// of dots. Without it a band, whose cost grows with its length, stays well short of the goal.
	lift   float64
	orbits []orbit
	rim    []int // the orbits worth flipping
}

// goal is the number of dots to aim at.
func (a *attempt) goal() int { return int(float64(a.race.Score()+1+a.budget) * a.stretch) }

func (a *attempt) startFrom(claim model.Claim, drawing model.Game) {
	var dots []model.Point
	for _, move := range drawing.Moves {
		dots = append(dots, move.Line.Points(claim.Variant)...)
	}
	lo, hi := model.Bounds(dots)
	side := max(hi.X-lo.X, hi.Y-lo.Y)
	a.canvas, _ = canvasFor(claim, model.Point{X: (lo.X + hi.X) / 2, Y: (lo.Y + hi.Y) / 2}, max(a.goal(), min(side*side/2, longest*a.goal())))
	a.orbits = shape{}.orbits(a.canvas)
	var cells []int
	for _, dot := range model.Sorted(dots) {
		if cell, ok := a.cell(dot); ok {
			cells = append(cells, cell)
		}
	}
	a.fill(cells)
}

// anneal flips dots on the rim, to lower dots less lines at about the goal's size.
func (a *attempt) anneal(flipsPerDot int) {
	for left := flipsPerDot * a.goal(); left > 0; left -= flipsPerTake {
		flips := a.race.Take(flipsPerTake)
		if a.findRim(); flips == 0 || len(a.rim) == 0 {
			return
		}
		goal := a.goal()
		energy := a.energy(goal)
		for range flips {
			cells := a.orbits[a.rim[a.random.IntN(len(a.rim))]].cells
			a.flipAll(cells)
			offer(a.race, a.canvas, a.budget)
			if after := a.energy(goal); after-energy <= temperature*float64(len(cells))*a.random.ExpFloat64() {
				energy = after
			} else {
				a.flipAll(cells)
			}
		}
	}
}

// excess is the share by which dots less lines would pass the budget at the size that
// beats the best, if they grew with the rim.
func (a *attempt) excess() float64 {
	scale := math.Sqrt(float64(a.race.Score()+1+a.budget) / float64(max(a.dots, 1)))
	return float64(a.dots-a.lines)*scale/float64(max(a.budget, 1)) - 1
}

func (a *attempt) energy(goal int) float64 {
	off := float64(a.dots - goal)
	return float64(a.dots-a.lines) + (spring*off-a.lift*float64(a.budget))*off/float64(goal)
}

func (a *attempt) flipAll(cells []int) {
	for _, cell := range cells {
		a.flip(cell)
	}
}

// findRim lists the orbits that differ from a neighbour.
func (a *attempt) findRim() {
	a.rim = a.rim[:0]
	for i, o := range a.orbits {
		cell := o.cells[0]
		for _, step := range a.steps {
			if a.dot[cell+step] != a.dot[cell] || a.dot[cell-step] != a.dot[cell] {
				a.rim = append(a.rim, i)
				break
			}
		}
	}
}
