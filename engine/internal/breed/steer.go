package breed

import (
	"math/rand/v2"

	"kreski/engine/internal/board"
	"kreski/model"
)

// A guide is a drawing a little longer than the best game, with a dot to spare. Under bonus rules
// drifts keep growing the same few grains. One that favours a guide's lines may grow the guide's.
type guide struct {
	drawing []model.Move
	// turns are those that it has left.
	turns int
}

// steers reports whether a turn should go to a guide. Until an era has ended, plain drifts gain more.
func (w *worker) steers() bool {
	j := w.job
	return w.player.bonus && j.fixed == 0 && !j.resumed && j.families.Renewed() && w.random.IntN(2) == 0
}

// steer returns a new game from a drift that favours the lines of a guide, or nil.
func (w *worker) steer() []board.Step {
	const turns, length = 8, 1.4
	j, g := w.job, &w.guide
	if g.turns == 0 {
		lines := int(w.within(span{1.02, 1.15}) * float64(j.lead()))
		*g = guide{w.draw(j.grid.Budget()-1, lines, turns*stages*w.sweeps(1)), turns}
	}
	g.turns--
	opening := w.finish(nil)
	if len(g.drawing) == 0 || len(opening) == 0 {
		return nil
	}
	w.load(opening)
	w.set.Favour(w.lay(g.drawing, placeOver(j.grid.Start(), g.drawing, j.grid.Variant(), w.random)))
	plan := w.plan(1)
	// A stronger pull holds a game to the guide where the rack cannot pay for it.
	plan.hot.Pull = w.within(span{0.25, 0.4}) * j.unit()
	return w.anneal(plan, length, nil)
}

// placeOver returns a shift at random that lays a drawing over all of a start, or failing that over much of it.
func placeOver(start []model.Point, drawing []model.Move, v model.Variant, random *rand.Rand) (best model.Point) {
	const tries = 100
	var dots []model.Point
	has := map[model.Point]bool{}
	for _, move := range drawing {
		dots = append(dots, move.Line.Points(v)...)
	}
	for _, dot := range dots {
		has[dot] = true
	}
	for try, most := 0, 0; try < tries && most < len(start); try++ {
		shift, covered := start[random.IntN(len(start))].Sub(dots[random.IntN(len(dots))]), 0
		for _, dot := range start {
			if has[dot.Sub(shift)] {
				covered++
			}
		}
		if covered > most {
			best, most = shift, covered
		}
	}
	return best
}
