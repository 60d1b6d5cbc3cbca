package breed

import (
	"kreski/engine/internal/board"
	"kreski/engine/internal/drift"
)

const (
	// A drift cools in stages. What it meets in the first few is too like its parent to
	// count, and the last few are cold enough to settle the whole rim at once.
	stages, warmStages, coldStages = 32, 10, 2
	// mostSweeps bounds a stage, within which the search cannot stop. A sweep counts as a playout.
	mostSweeps = 4096
)

// cooling is the first and the last climate of a drift. Its unit is the lines for each dot
// of the start, which lets one tuning serve all variants.
type cooling struct {
	hot, cold drift.Climate
	unit      float64
}

func (w *worker) plan() cooling {
	grid, t := w.job.grid, &w.job.tuning
	c := cooling{
		hot:  drift.Climate{Temperature: w.within(t.temperature), Price: w.within(t.price) * w.markup, Tension: w.within(t.tension)},
		cold: drift.Climate{Temperature: t.lastTemperature, Price: t.lastPrice * w.markup, Spring: t.spring, Saving: w.within(t.saving)},
		unit: max(float64(w.job.race.Score())/float64(max(grid.Budget(), 1)), 1),
	}
	if grid.AnyStart() {
		c.cold.Allowance = grid.Budget()
	}
	return c
}

func (c cooling) at(stage int) drift.Climate {
	done := float64(stage) / stages
	temperature := c.hot.Temperature + (c.cold.Temperature-c.hot.Temperature)*done
	if stage >= stages-coldStages {
		temperature /= 2
	}
	return drift.Climate{
		Temperature: c.unit * temperature,
		Price:       c.unit * (c.hot.Price + (c.cold.Price-c.hot.Price)*done*done),
		Tension:     c.unit * c.hot.Tension * min(1, 4*(1-done)),
		Spring:      c.unit * c.cold.Spring,
		Saving:      c.unit * c.cold.Saving,
		Allowance:   c.cold.Allowance,
	}
}

// drift anneals the set, and returns the longest game that it met, played to its
// end. It returns nil if the loans were never paid off.
func (w *worker) drift() []board.Step {
	j, set, plan := w.job, w.set, w.plan()
	fixed, sweeps := j.seed[:j.fixed], int(w.within(j.tuning.sweeps)*float64(j.race.Score()+j.grid.Budget()))
	var best []board.Step
	for stage := range stages {
		set.SetClimate(plan.at(stage))
		keep := func() {
			// A huge game is not copied for each line that it gains.
			if set.Loans() <= plan.cold.Allowance && len(fixed)+set.Lines() > len(best)+len(best)/512 && stage >= warmStages {
				best, w.player.loans = set.Steps(append(best[:0], fixed...)), set.Borrowed(w.player.loans[:0])
			}
		}
		for range w.take(min(sweeps+1, mostSweeps)) {
			set.Sweep(keep)
		}
	}
	if best == nil {
		return nil
	}
	return w.finish(best)
}
