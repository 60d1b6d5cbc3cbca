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
	// mostSweeps bounds a stage, within which the search cannot stop. A sweep counts as a playout.
	mostSweeps = 4096
)

// worker is one thread's means of changing games.
type worker struct {
	job    *Job
	player *player
	// set holds the lines that follow the fixed ones.
	set    *drift.Set
	random *rand.Rand
	// markup raises the price of loans while many drifts fail to pay theirs off.
	markup float64
}

func newWorker(j *Job, source *rand.PCG) *worker {
	p, random := newPlayer(j.grid, j.fixed, source), rand.New(source)
	p.load(j.seed[:j.fixed])
	return &worker{job: j, player: p, set: drift.New(p.board, random.Uint64()), random: random, markup: 1}
}

func (w *worker) between(lo, hi float64) float64 { return lo + (hi-lo)*w.random.Float64() }

// begin grows a game from an opening, which may be empty.
func (w *worker) begin(opening []board.Step, s style) []board.Step {
	j := w.job
	if !j.grid.AnyStart() {
		return j.round(w.player, opening, s)
	}
	if len(opening) == 0 {
		opening = []board.Step{{Line: j.grid.Middle(), Dots: 1}}
	}
	w.set.Load(opening)
	if game := w.drift(); game != nil {
		return game
	}
	return opening
}

// cut loads a share of a game into the set. What goes is on a side chosen at random.
func (w *worker) cut(game []board.Step, share float64, trading bool) {
	const steepest = 100
	grid, free := w.job.grid, game[w.job.fixed:]
	dx, dy := w.random.IntN(2*steepest+1)-steepest, w.random.IntN(2*steepest+1)-steepest
	w.set.Load(free)
	w.player.loans = w.set.Borrowed(w.player.loans[:0])
	w.set.Peel(max(int(share*float64(len(free))), 1), trading, func(line board.Line) int {
		x, y := grid.Place(line + board.Line(grid.Length()/2))
		return x*dx + y*dy
	})
}

// opening returns the set as a game.
func (w *worker) opening() []board.Step {
	return w.set.Steps(slices.Clone(w.job.seed[:w.job.fixed]))
}

// drift anneals the set, and returns the longest game that it met, played to its
// end. It returns nil if the loans were never paid off.
func (w *worker) drift() []board.Step {
	const markupStep, dearest = 1.1, 10
	best := w.anneal()
	if best == nil {
		w.markup = min(w.markup*markupStep*markupStep, dearest)
		return nil
	}
	w.markup = max(w.markup/markupStep, 1)
	w.player.complete(best)
	w.job.report(w.player)
	return slices.Clone(w.player.game)
}

func (w *worker) anneal() (best []board.Step) {
	j, set := w.job, w.set
	// The unit is the lines for each dot of the start, which lets one tuning serve all variants.
	unit := max(float64(j.race.Score())/float64(j.grid.Budget()), 1) / 5
	hot := drift.Climate{Temperature: w.between(0.9, 1.6), Price: w.between(3.5, 8), Tension: w.between(0, 0.8)}
	cold := drift.Climate{Temperature: 0.9, Price: 12, Spring: 1.5}
	if j.grid.AnyStart() {
		cold.Allowance = j.grid.Budget()
	} else if w.player.bonus {
		hot.Temperature, hot.Price, cold.Price, cold.Saving = w.between(1, 2.5), 100, 100, w.between(0, 3)
	}
	fixed := j.seed[:j.fixed]
	for stage := range stages {
		done := float64(stage) / stages
		set.SetClimate(drift.Climate{
			Temperature: unit * (hot.Temperature + (cold.Temperature-hot.Temperature)*done),
			Price:       unit * (hot.Price + (cold.Price-hot.Price)*done*done) * w.markup,
			Tension:     unit * hot.Tension * min(1, 4*(1-done)),
			Spring:      unit * cold.Spring,
			Saving:      unit * cold.Saving,
			Allowance:   cold.Allowance,
		})
		keep := func() {
			if set.Loans() <= cold.Allowance && len(fixed)+set.Lines() > len(best) && stage >= warmStages {
				best, w.player.loans = set.Steps(append(best[:0], fixed...)), set.Borrowed(w.player.loans[:0])
			}
		}
		for range j.take(min(j.race.Score()+j.grid.Budget(), mostSweeps)) {
			set.Sweep(keep)
		}
	}
	return best
}
