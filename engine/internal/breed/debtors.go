package breed

import (
	"math"
	"math/rand/v2"
	"slices"

	"kreski/engine/internal/board"
	"kreski/engine/internal/mould"
	"kreski/model"
)

// A debtor is a game that needs more dots than its mould gives it. Long games have a grain that a
// drift under constraints seldom grows, and a free one readily does. So debtors begin as games with
// a free start, and each drift on one may pay off its debt and keep the grain.
type debtor struct {
	game  []board.Step
	mould *mould.Mould
	// start is the one that the game has debts beside, if the job leaps.
	start []model.Point
	// worth is the lines less the cost of the debt, and turns counts those since it last rose.
	worth float64
	turns int
}

// debtors are one worker's, with the free games that they begin as.
type debtors struct {
	owing []debtor
	free  []model.Game
	// freeSpent is the playouts that have gone to free games.
	freeSpent float64
}

const (
	// One turn of the debtors in recruitOdds goes to a new one, and only so many of them and of free games are kept.
	recruitOdds, mostDebtors, mostFree = 4, 32, 16
	// freeShare is the share of the playouts that goes to free games.
	freeShare = 0.3
	// A free game's search has a tenth of the playouts so far, but within these for each dot of the start.
	shortestFree, longestFree = 100, 30_000
	// staleness is the worth that a debtor loses with each turn that gains nothing, in lines for each dot of the start.
	staleness = 0.2
)

// dun gives a turn to a debtor, and returns the longest game without debts that it met, or nil.
func (w *worker) dun() []board.Step {
	if w.freeSpent <= freeShare*(w.spent+w.freeSpent) {
		w.searchFree()
	}
	rank := func(d debtor) float64 { return d.worth - staleness*w.job.unit()*float64(d.turns) }
	slices.SortStableFunc(w.owing, func(a, b debtor) int { return int(math.Round(rank(b) - rank(a))) })
	w.owing = w.owing[:min(len(w.owing), mostDebtors)]
	vigour := 0.5
	if len(w.owing) == 0 || w.random.IntN(recruitOdds) == 0 {
		if !w.recruit() {
			return nil
		}
		w.owing = slices.Insert(w.owing, 0, debtor{worth: math.Inf(-1)})
	} else {
		d := &w.owing[0]
		if w.turnTo(d.mould); w.job.leaping {
			w.stand(d.start)
		}
		w.cutParent(d.game)
		vigour = w.vigour(d.turns)
		d.turns++
	}
	return w.driftInDebt(&w.owing[0], vigour)
}

// driftInDebt drifts the set, and makes it the debtor whenever it is worth more.
func (w *worker) driftInDebt(d *debtor, vigour float64) []board.Step {
	plan, t := w.plan(vigour), &w.job.tuning
	// A burden makes a drift pay its debts by shedding lines, which as often sheds the grain.
	if w.random.IntN(2) == 0 {
		plan.hot.Burden, plan.cold.Burden = 0, 0
	}
	cost := t.debtCost * w.job.unit()
	game := w.anneal(plan, t.debtLength, func(debt int) {
		if worth := float64(w.set.Lines()) - cost*float64(debt); worth > d.worth {
			*d = debtor{game: w.set.Steps(d.game[:0]), mould: w.mould, start: w.start, worth: worth}
		}
	})
	// One that is worth no more than a game of its own has done its work.
	if d.game == nil || float64(len(game)) >= d.worth {
		w.owing = w.owing[1:]
	}
	return game
}

// searchFree adds a free game, from a search of its own.
func (w *worker) searchFree() {
	j, dots := w.job, float64(w.job.grid.Budget())
	playouts := min(max(w.spent/10, shortestFree*dots), longestFree*dots)
	heat := j.race.Heat(model.Game{}, int(playouts), nil)
	NewJob(heat, j.grid, 0, nil).Run(rand.NewPCG(w.random.Uint64(), 0))
	w.freeSpent += playouts
	if heat.Score() > 0 {
		w.free = append(w.free[max(len(w.free)-mostFree+1, 0):], heat.Best())
		// Constraints cost about a tenth, and drifts that were scaled to less would be too cold to pay any debt.
		j.hoped.Store(max(j.hoped.Load(), int64(heat.Score()*9/10)))
	}
}

// recruit loads most of a free game, with the middle of its start near the centre of a mould. It reports whether there is any.
func (w *worker) recruit() bool {
	const share = 0.9
	if len(w.free) == 0 {
		return false
	}
	grid, free := w.job.grid, w.free[w.random.IntN(len(w.free))]
	w.turnTo(w.job.moulds.Any(w.random))
	var x, y float64
	for _, p := range free.Start {
		x, y = x+float64(p.X), y+float64(p.Y)
	}
	near := func(sum float64) int { return int(math.Round(sum/float64(len(free.Start)))) + w.random.IntN(3) - 1 }
	shift := w.mould.Centre().Sub(model.Point{X: near(x), Y: near(y)})
	var game []board.Step
	for _, move := range free.Moves {
		if line, ok := grid.FindShifted(move.Line, shift); ok {
			game = append(game, board.Step{Line: line, Dots: 1 << slices.Index(move.Line.Points(free.Variant), move.Dots[0])})
		}
	}
	if len(game) == 0 {
		return false
	} else if w.job.leaping {
		w.stand(nil)
	}
	if w.cut(game, share, true); w.job.leaping {
		w.standNear(w.set.Steps(nil))
	}
	return w.set.Lines() > 0
}
