package breed

import (
	"math"

	"kreski/engine/internal/board"
	"kreski/engine/internal/drift"
)

const (
	// A drift cools in stages. What it meets in the first few is too like its parent to
	// count, and the last few are cold enough to settle the whole rim at once.
	stages, warmStages, coldStages = 40, 12, 4
	// fadingStages are the last before the cold ones, in which a pull fades away.
	fadingStages = 11
	// mostSweeps bounds a stage, within which the search cannot stop. A sweep counts as a playout.
	mostSweeps = 2048
	// tunedDots is about the size of the games on which the lengths were chosen.
	tunedDots = 200
	// jitter is the share by which a drift's settings stray, since no one value suits every game.
	jitter = 0.2
	// Long drifts find the best games, but a short search needs many. So a drift is its full
	// length once the thread has done the work of rampDrifts such, and at first shortest of that.
	rampDrifts, shortest = 30, 0.1
	// leapTries is the starts that are tried before a stage, for each of its sweeps.
	leapTries = 0.3
)

// cooling is the first and the last climate of a drift.
type cooling struct{ hot, cold drift.Climate }

// blend is the climate that share of the way from a to b.
func blend(a, b drift.Climate, share float64) drift.Climate {
	between := func(a, b float64) float64 { return span{a, b}.at(share) }
	return drift.Climate{
		Temperature: between(a.Temperature, b.Temperature),
		Allowance:   int(math.Round(between(float64(a.Allowance), float64(b.Allowance)))),
		Price:       between(a.Price, b.Price),
		Spring:      between(a.Spring, b.Spring),
		Tension:     between(a.Tension, b.Tension),
		Gap:         between(a.Gap, b.Gap),
		Saving:      between(a.Saving, b.Saving),
		Strain:      between(a.Strain, b.Strain),
		Burden:      between(a.Burden, b.Burden),
	}
}

// plan scales the tuning for one drift. The vigour runs from 0 for mild to 1 for fierce.
func (w *worker) plan(vigour float64) cooling {
	grid, t, unit := w.job.grid, &w.job.tuning, w.job.unit()
	near := func(setting float64) float64 { return unit * setting * w.within(span{1 - jitter, 1 + jitter}) }
	straining := 0.0
	if w.mould != nil {
		straining = near(1)
	}
	scale := func(c drift.Climate) drift.Climate {
		return drift.Climate{
			Temperature: near(c.Temperature), Price: near(c.Price), Spring: near(c.Spring),
			Tension: near(c.Tension), Gap: near(c.Gap), Saving: near(c.Saving), Strain: straining * c.Strain, Burden: c.Burden,
		}
	}
	c := cooling{scale(blend(t.mild.hot, t.fierce.hot, vigour)), scale(blend(t.mild.cold, t.fierce.cold, vigour))}
	c.cold.Price *= w.markup
	switch {
	case w.job.leaping: // its start is the set's position, as a given one is
	case w.mould != nil:
		c.cold.Allowance = w.mould.Spare
	case grid.AnyStart():
		c.cold.Allowance = grid.Budget()
	}
	c.hot.Allowance = c.cold.Allowance + int(math.Round(t.swell.at(vigour)*float64(grid.Budget())))
	return c
}

func (c cooling) at(stage int) drift.Climate {
	const last = stages - coldStages - 1
	if stage > last {
		// Only lines count in the end.
		climate := c.cold
		climate.Temperature *= float64(stages+1-stage) / (coldStages + 2)
		climate.Tension, climate.Gap = 0, 0
		return climate
	}
	climate := blend(c.hot, c.cold, float64(stage)/last)
	// A pull holds until the grain has set, and then leaves the rim free.
	climate.Pull = c.hot.Pull * min(float64(last-stage)/fadingStages, 1)
	return climate
}

// sweeps chooses the length of each stage of a drift, as that share of the usual one.
func (w *worker) sweeps(length float64) int {
	j := w.job
	// A small game has fewer lines to try, and settles in fewer tries of each.
	dots := float64(j.lead() + j.grid.Budget() + 1)
	share := min(dots/tunedDots, 1)
	size := dots * (share * share)
	most := mostSweeps
	if j.resumed {
		// One long drift finds far more than several short ones, if it has the time to cool.
		most = int(min(j.race.Left()/stages+1, mostSweeps))
	} else {
		length *= min(shortest+w.spent/(rampDrifts*stages*j.tuning.sweeps.hi*size), 1)
	}
	return min(int(w.within(j.tuning.sweeps)*size*length)+1, most)
}

// drift anneals the set for that share of the usual length, and returns the longest game
// that it met, played to its end. It returns nil if the loans were never paid off.
func (w *worker) drift(length, vigour float64) []board.Step {
	return w.anneal(w.plan(vigour), length, nil)
}

// anneal is drift by a plan. If indebted is not nil, it is told of each set that needs more dots than a start has.
func (w *worker) anneal(plan cooling, length float64, indebted func(debt int)) []board.Step {
	j := w.job
	fixed, sweeps := j.seed[:j.fixed], w.sweeps(length)
	var best []board.Step
	for stage := range stages {
		// A polish goes back to its game after a loss, and so must keep its start.
		if j.leaping && length >= 1 && stage < stages-coldStages {
			w.leap(int(leapTries*float64(sweeps)), false)
		}
		set := w.set
		set.SetClimate(plan.at(stage))
		keep := func() {
			if stage < warmStages {
				return
			}
			switch debt := set.Debt(plan.cold.Allowance); {
			case debt > 0 && indebted != nil:
				indebted(debt)
			// A huge game is not copied for each line that it gains.
			case debt == 0 && len(fixed)+set.Lines() > len(best)+len(best)/512:
				best = set.Steps(append(best[:0], fixed...))
				w.lend()
			}
		}
		for range w.take(sweeps) {
			set.Sweep(keep)
		}
	}
	if best == nil {
		return nil
	}
	return w.finish(best)
}
