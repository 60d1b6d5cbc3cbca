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

// drift anneals a standard game, and returns the longest that it met, played to its
// end. It returns nil if the loans were never paid off.
func (j *Job) drift(p *player, set *drift.Set, parent []board.Step, random *rand.Rand) []board.Step {
	// A dot is worth about twice the lines that the game has for each. Above a quarter
	// of that figure a game melts, and below a fifth it hardly changes.
	unit := max(float64(len(parent))/float64(j.grid.Budget()), 1)
	hot := drift.Climate{Temperature: unit * (0.2 + 0.055*random.Float64()), Price: unit * (1.7 + 0.6*random.Float64())}
	cold := drift.Climate{Temperature: unit * 0.175, Price: unit * 2.55}

	set.Load(parent[j.fixed:])
	var best []board.Step
	for stage := range stages {
		share := float64(stage) / stages
		set.SetClimate(drift.Climate{
			Temperature: hot.Temperature + share*(cold.Temperature-hot.Temperature),
			Price:       hot.Price + share*(cold.Price-hot.Price),
			Spring:      unit * 0.07,
		})
		keep := func() {
			if set.Loans() == 0 && j.fixed+set.Lines() > len(best) && stage >= warmStages {
				best = set.Steps(append(best[:0], parent[:j.fixed]...))
			}
		}
		for range sweepsPerPlayout * j.take(min(playoutsPerLine*set.Lines(), mostPlayouts)) {
			set.Sweep(keep)
		}
	}
	if best == nil {
		return nil
	}
	p.complete(best)
	j.report(p)
	return slices.Clone(p.game)
}
