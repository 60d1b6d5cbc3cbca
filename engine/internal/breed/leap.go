package breed

import (
	"slices"

	"kreski/engine/internal/board"
	"kreski/engine/internal/drift"
	"kreski/model"
)

// leaper is the state of a worker whose orbits are too large for a drift to pair up its loans. It drifts
// from a given start, and leaps to near ones from which the same lines can be played in another order.
type leaper struct {
	// start is the set's position, and stance the horizontal slots of its dots on the grid.
	start  []model.Point
	stance []board.Line
	// orbit is by horizontal slot. It is nil for a point that no leap may add or take away.
	orbit [][]board.Line

	trial           []board.Line
	played, waiting []board.Step
}

// stand makes a start the position of an empty set.
func (w *worker) stand(start []model.Point) {
	w.start, w.stance = start, slotsOf(w.job.grid, start)
	w.kept.ResetWith(w.stance)
	w.set = drift.New(w.kept, w.job.tuning.habits, w.random.Uint64())
}

// standAnywhere stands on a start at random and returns a random game, which may be empty.
// Many starts have next to no moves, so it tries some until a game is of fair length.
func (w *worker) standAnywhere() (game []board.Step) {
	const tries, leadShare = 32, 3
	p := w.player
	var start []model.Point
	for try := 0; try < tries && leadShare*len(game) <= w.job.lead() && w.take(1) > 0; try++ {
		p.start = w.mould.Sample(w.random)
		p.loans = slotsOf(w.job.grid, p.start)
		if p.complete(nil); len(p.game) >= len(game) {
			w.job.report(p)
			game, start = slices.Clone(p.game), p.start
		}
	}
	w.stand(start)
	return game
}

// standNear loads the lines of a game from the sampled start that needs the fewest loans for them.
func (w *worker) standNear(game []board.Step) {
	const samples = 300
	var start []model.Point
	var best []board.Step
	fewest := len(game) * w.job.grid.Length()
	for range w.take(samples) {
		sample := w.mould.Sample(w.random)
		if loans := w.refit(game, slotsOf(w.job.grid, sample), fewest-1); loans < fewest {
			start, best, fewest = sample, slices.Clone(w.played), loans
		}
	}
	w.stand(start)
	w.set.Load(best)
}

// leap tries so many near starts for the lines of the set. It takes the first that needs no
// more loans. Failing that, a bold one takes the first that needs one more.
func (w *worker) leap(tries int, bold bool) {
	game, loans, extra := w.set.Steps(nil), w.set.Loans(), 0
	if bold {
		extra = 1
	}
	var stance []board.Line
	var best []board.Step
	for ; tries > 0 && extra >= 0; tries-- {
		if !w.tryNear() {
			continue
		}
		// Each further loan costs the line that would have added its dot.
		if lent := w.refit(game, w.trial, loans+extra); lent <= loans+extra && len(w.played) >= max(len(game)-extra, 1) {
			stance, best, extra = slices.Clone(w.trial), slices.Clone(w.played), lent-loans-1
		}
	}
	if best == nil {
		return
	}
	start := slices.DeleteFunc(slices.Clone(w.start), func(p model.Point) bool {
		_, onGrid := w.job.grid.Find(model.Line{From: p})
		return onGrid
	})
	for _, slot := range stance {
		start = append(start, w.job.grid.Plane(slot).From)
	}
	w.stand(model.Sorted(start))
	w.set.Load(best)
}

// tryNear sets trial to the stance with one orbit moved along a track, and others dropped or
// added to make up the number. It reports whether that gave another start.
func (w *worker) tryNear() bool {
	const mostChanges = 6
	across, reach := w.job.grid.Across(), w.job.grid.Length()-1
	w.trial = append(w.trial[:0], w.stance...)
	var dot board.Line
	for change := range mostChanges {
		if change == 0 || len(w.trial) > len(w.stance) {
			dot = w.trial[w.random.IntN(len(w.trial))]
			w.trial = slices.DeleteFunc(w.trial, func(slot board.Line) bool { return slices.Contains(w.orbit[dot], slot) })
		} else {
			along := across[dot][w.random.IntN(int(model.Directions))] + board.Line(w.random.IntN(2*reach+1)-reach)
			if to := across[along][model.Horizontal]; !w.kept.HasDot(to) && !slices.Contains(w.trial, to) {
				w.trial = append(w.trial, w.orbit[to]...)
			}
		}
		if len(w.trial) == len(w.stance) {
			return slices.ContainsFunc(w.trial, func(slot board.Line) bool { return !w.kept.HasDot(slot) })
		}
	}
	return false
}

// refit plays a game's lines from other dots into played, and returns the number of loans that they
// need. It gives up once that is more than most. A line that gets all its dots from others is lost.
func (w *worker) refit(game []board.Step, dots []board.Line, most int) (loans int) {
	b := w.player.board
	b.ResetWith(dots)
	w.played, w.waiting = w.played[:0], append(w.waiting[:0], game...)
	for waiting := w.waiting; len(waiting) > 0 && loans <= most; {
		rest := waiting[:0]
		for _, step := range waiting {
			if missing := b.Missing(step.Line); missing > 1 {
				rest = append(rest, step)
			} else if missing == 1 {
				step, w.player.open = b.Draw(step.Line, w.player.open[:0])
				w.played = append(w.played, step)
			}
		}
		if len(rest) == len(waiting) {
			// The old order worked, so its first line that is left lacks a dot that it was given then.
			slot := rest[0].Line
			for b.HasDot(slot) || slot == dotOf(rest[0]) {
				slot++
			}
			b.AddDot(slot)
			loans++
		}
		waiting = rest
	}
	return loans
}
