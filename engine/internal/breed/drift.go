package breed

import (
	"math/rand/v2"
	"slices"

	"kreski/engine/internal/board"
	"kreski/engine/internal/drift"
)

const (
	// A drift cools in stages. What it meets in the first few is too like its parent to count.
	stages, warmStages = 32, 10
	// These set the length of a stage, within which the search cannot stop.
	playoutsPerLine, mostPlayouts = 6, 4096
	// sweepsPerPlayout take about as long as one playout.
	sweepsPerPlayout = 2
)

// drifter runs one thread's drifts.
type drifter struct {
	job    *Job
	player *player
	set    *drift.Set
	random *rand.Rand
	// markup raises the price of loans while most drifts fail to pay theirs off.
	markup float64
}

// drift anneals a standard game, and returns the longest that it met, played to its
// end. It returns nil if the loans were never paid off.
func (d *drifter) drift(parent []board.Step) []board.Step {
	const markupStep, dearest = 1.1, 10
	best := d.anneal(parent)
	if best == nil {
		d.markup = min(d.markup*markupStep, dearest)
		return nil
	}
	d.markup = max(d.markup/markupStep, 1)
	d.player.complete(best)
	d.job.report(d.player)
	return slices.Clone(d.player.game)
}

func (d *drifter) anneal(parent []board.Step) (best []board.Step) {
	// The unit is the lines for each dot of the start, which lets one tuning serve all
	// variants. Much hotter than this a game melts, and much colder it hardly changes.
	unit := max(float64(len(parent))/float64(d.job.grid.Budget()), 1)
	hot := drift.Climate{Temperature: 0.175 + 0.06*d.random.Float64(), Price: 1.4 + 0.7*d.random.Float64()}
	cold := drift.Climate{Temperature: 0.155, Price: 2.3, Spring: 0.07}

	set, fixed := d.set, parent[:d.job.fixed]
	set.Load(parent[len(fixed):])
	for stage := range stages {
		between := func(first, last float64) float64 { return unit * (first + (last-first)*float64(stage)/stages) }
		set.SetClimate(drift.Climate{
			Temperature: between(hot.Temperature, cold.Temperature),
			Price:       between(hot.Price, cold.Price) * d.markup,
			Spring:      unit * cold.Spring,
		})
		keep := func() {
			if set.Loans() == 0 && len(fixed)+set.Lines() > len(best) && stage >= warmStages {
				best = set.Steps(append(best[:0], fixed...))
			}
		}
		for range sweepsPerPlayout * d.job.take(min(playoutsPerLine*set.Lines(), mostPlayouts)) {
			set.Sweep(keep)
		}
	}
	return best
}
