package breed

import (
	"math/rand/v2"
	"slices"

	"kreski/engine/internal/board"
	"kreski/engine/internal/drift"
	"kreski/engine/internal/mould"
)

// worker is one thread's means of changing games.
type worker struct {
	job    *Job
	player *player
	// set holds the lines that follow the fixed ones.
	set    *drift.Set
	random *rand.Rand
	// mould is nil, or the one that the set is for. The set's position is then on the board kept.
	mould *mould.Mould
	kept  *board.Board
	leaper
	debtors
	guide guide
	// markup raises the price of loans while many drifts fail to pay theirs off.
	markup float64
	// roundCredit is the playouts that rounds are owed.
	roundCredit float64
	// spent is the playouts that have gone to anything but rounds.
	spent float64
}

func newWorker(j *Job, source *rand.PCG) *worker {
	p, random := newPlayer(j.grid, j.fixed, source), rand.New(source)
	p.load(j.seed[:j.fixed])
	return &worker{job: j, player: p, set: drift.New(p.board, j.tuning.habits, random.Uint64()), random: random, markup: 1}
}

func (w *worker) within(s span) float64 { return s.at(w.random.Float64()) }

// take asks for playouts to be spent on anything but a round.
func (w *worker) take(playouts int) int {
	granted := w.job.take(playouts)
	share := w.job.tuning.roundShare
	w.roundCredit += float64(granted) * share / (1 - share)
	w.spent += float64(granted)
	return granted
}

// begin returns a finished game from an opening, which may be empty.
func (w *worker) begin(opening []board.Step) []board.Step {
	j := w.job
	if j.resumed {
		w.roundCredit = -standardPatience
		return w.finish(opening)
	} else if !j.grid.AnyStart() {
		return w.round(opening, styles[0])
	}
	if j.moulds != nil {
		opening = w.adopt(opening)
	} else if len(opening) == 0 {
		opening = []board.Step{{Line: j.grid.Middle(), Dots: 1}}
	}
	w.load(opening)
	return w.finish(opening)
}

// beginAfresh returns a game that owes nothing to earlier ones, or nil.
func (w *worker) beginAfresh() []board.Step {
	j, fixed := w.job, w.job.seed[:w.job.fixed]
	var game []board.Step
	switch seldom := w.random.IntN(4) == 0; {
	case j.moulds != nil:
		game = w.adopt(nil)
	case seldom && j.grid.AnyStart():
		game = w.sketch()
	case seldom && !w.player.bonus && (!j.resumed || w.roundCredit >= 0):
		// The longest of small games need not be compact, so some rounds go by score alone.
		return w.round(fixed, [...]style{styles[0], {}}[w.random.IntN(2)])
	case j.grid.AnyStart():
		game = w.begin(nil)
	default:
		game = w.finish(fixed)
	}
	if len(game) == j.fixed {
		return nil
	}
	w.load(game)
	return w.drift(1, 1)
}

// vary returns a game that keeps part of one that has had that many tries, or nil. A drift
// can mend the opening and keep the end, and a round does the reverse.
func (w *worker) vary(parent []board.Step, tries int) []board.Step {
	const roundOdds, polishOdds, markupStep, dearest = 4, 4, 1.1, 10
	j := w.job
	if j.moulds != nil {
		if parent = w.adopt(parent); len(parent) == 0 {
			return nil
		}
	} else if j.grid.AnyStart() {
		parent = j.grid.Centred(parent)
	}
	if (j.moulds == nil || j.leaping) && w.roundCredit >= 0 && w.random.IntN(roundOdds) == 0 {
		// Less of a game forgets what was good in it, and more leads back to the same end.
		w.cut(parent, w.within(span{0.35, 0.9}), false)
		return w.round(w.set.Steps(slices.Clone(parent[:j.fixed])), styles[w.random.IntN(len(styles))])
	}
	if w.random.IntN(polishOdds) == 0 {
		return w.polish(parent)
	}
	w.cutParent(parent)
	game := w.drift(1, w.vigour(tries))
	if game == nil {
		w.markup = min(w.markup*markupStep*markupStep, dearest)
	} else {
		w.markup = max(w.markup/markupStep, 1)
	}
	return game
}

// cutParent loads what a long drift begins with.
func (w *worker) cutParent(parent []board.Step) {
	const tries = 300
	j := w.job
	// To trade would break the pairs of a mould.
	if w.cut(parent, w.within(j.tuning.kept), j.grid.AnyStart() && j.moulds == nil); j.leaping && w.random.IntN(2) == 0 {
		w.leap(tries, true)
	}
}

// vigour is that of a drift on a game that has had so many tries. A new game is climbed first, and left only later.
func (w *worker) vigour(tries int) float64 { return w.within(span{0, min(float64(tries)/2, 1)}) }

// polish gives a game a chain of brief drifts. They seldom leave its family, but find the
// family's best several times as fast as a long one.
func (w *worker) polish(game []board.Step) []board.Step {
	const drifts, length = 8, 0.05
	for range drifts {
		w.cut(game, w.within(span{0.8, 1}), w.job.grid.AnyStart() && !w.job.leaping)
		if next := w.drift(length, 0); len(next) >= len(game) {
			game = next
		}
	}
	return game
}

// load puts a game in the set, and lends the player its dots.
func (w *worker) load(game []board.Step) {
	w.set.Load(game[w.job.fixed:])
	w.lend()
}

// lend gives the player the dots that the lines of the set need.
func (w *worker) lend() {
	w.player.loans, w.player.start = w.set.Borrowed(append(w.player.loans[:0], w.stance...)), w.start
}

// finish plays on from an opening at random, and reports the game. It returns nil if the mould has no start for it.
func (w *worker) finish(opening []board.Step) []board.Step {
	if w.mould != nil && !w.job.leaping {
		var ok bool
		if opening, ok = w.cast(opening); !ok {
			return nil
		}
	}
	w.player.complete(opening)
	w.job.report(w.player)
	return slices.Clone(w.player.game)
}

// cut loads that share of a game. What goes is on a side chosen at random.
func (w *worker) cut(game []board.Step, share float64, trading bool) {
	const steepest = 100
	grid := w.job.grid
	dx, dy := w.random.IntN(2*steepest+1)-steepest, w.random.IntN(2*steepest+1)-steepest
	w.load(game)
	w.set.Peel(max(int(share*float64(w.set.Lines())), 1), trading, func(line board.Line) int {
		x, y := grid.Place(line + board.Line(grid.Length()/2))
		return x*dx + y*dy
	})
}
