// Package breed looks for long standard and bonus games, from a given start or a free
// one, by changing the most promising games that it has found.
package breed

import (
	"math/rand/v2"
	"slices"
	"sync/atomic"

	"kreski/engine/internal/board"
	"kreski/engine/internal/family"
	"kreski/engine/internal/mould"
	"kreski/engine/internal/race"
	"kreski/model"
)

// Job is a search on one grid, which its threads share.
type Job struct {
	race   *race.Race
	grid   *board.Grid
	tuning tuning
	// seed is the game to start from, and every game keeps its first fixed moves.
	seed  []board.Step
	fixed int
	// moulds is nil unless a free start has constraints.
	moulds mould.Moulds
	// leaping says that their orbits are too large for a drift to move.
	leaping bool
	// hoped is a score that the job should reach, as far as it knows beforehand.
	hoped atomic.Int64
	// resumed says that the job is a heat that goes on from a game. Its time may be too short
	// for a round, and drifts tell a good start from a poor one sooner.
	resumed bool
	// families holds the results of all threads.
	families *family.Eras
	// cramped makes the threads return when a game needs a larger grid.
	cramped atomic.Bool

	// Forced is set, and the race ended, when no move follows the fixed ones.
	Forced atomic.Bool
	// TooLong is set, and the race ended, when a game passes model.MaxMoves.
	TooLong atomic.Bool
}

// NewJob returns a search from the race's best game, whose dots must be extra
// points of the grid. Every game will keep the first fixed moves of that one. Any moulds
// confine a free start, and their centres and kept dots must be extra points too.
func NewJob(r *race.Race, grid *board.Grid, fixed int, moulds mould.Moulds) *Job {
	j := &Job{race: r, grid: grid, seed: grid.Steps(r.Best()), fixed: fixed, moulds: moulds}
	j.leaping, j.resumed = moulds != nil && moulds.Order() > 2, r.IsHeat() && r.Score() > 0
	j.tuning = j.tuningFor()
	j.tuning.families.Seeded = j.resumed
	j.families = family.New(grid, j.tuning.families)
	return j
}

// Run is one thread's search. It returns when the race is over, or when the grid proves too small.
func (j *Job) Run(source *rand.PCG) {
	// New games bring openings that no change to an old one would. They come often while
	// they end near the best, as they do in small games.
	const oftenFresh, seldomFresh = 2, 10
	w, freshOdds := newWorker(j, source), seldomFresh
	// So they do early in a heat, whose start has had few openings.
	untried := func() bool { return j.resumed && w.spent < 200_000 }
	if untried() {
		freshOdds = oftenFresh
	}
	j.families.Add(j.families.Fresh(), w.begin(j.seed))
	for j.take(1) > 0 {
		// Kept dots leave a free game no place to fit.
		if j.moulds != nil && len(j.moulds[0].Kept) == 0 && w.random.IntN(2) == 0 {
			if game := w.dun(); game != nil {
				j.families.Add(j.families.Fresh(), game)
			}
			continue
		}
		if w.steers() {
			j.families.Add(j.families.Fresh(), w.steer())
			continue
		}
		var turn family.Turn
		// A heat that is far behind has no game worth changing.
		if w.random.IntN(freshOdds) == 0 || j.resumed && 5*j.race.Score() < 4*j.lead() {
			turn = j.families.Fresh()
		} else {
			turn = j.families.Next()
		}
		if turn.Parent != nil {
			j.families.Add(turn, w.vary(turn.Parent, turn.Tries))
			continue
		}
		game := w.beginAfresh()
		if freshOdds = seldomFresh; 20*len(game) >= 19*j.race.Score() || untried() {
			freshOdds = oftenFresh
		}
		j.families.Add(turn, game)
	}
}

// lead is the score that a drift is scaled to.
func (j *Job) lead() int {
	if j.resumed {
		return j.race.Lead()
	}
	return max(j.race.Score(), int(j.hoped.Load()))
}

// unit is the lines for each dot of the start. Settings are scaled by it, which lets them serve all variants.
func (j *Job) unit() float64 { return max(float64(j.lead())/float64(max(j.grid.Budget(), 1)), 1) }

func (j *Job) take(playouts int) int {
	if j.cramped.Load() {
		return 0
	}
	return j.race.Take(playouts)
}

func (j *Job) report(p *player) {
	game := p.game
	if len(game) > model.MaxMoves {
		game = game[:model.MaxMoves]
		j.TooLong.Store(true)
		j.race.End()
	}
	if len(game) > j.race.Score() {
		found := j.grid.Game(game)
		if p.start != nil {
			found.Start = p.start
		}
		j.race.Offer(found)
		if j.grid.AnyStart() && slices.ContainsFunc(game, func(step board.Step) bool { return j.grid.OnRim(step.Line) }) {
			j.cramped.Store(true)
		}
	}
	// A drift with a free start may wander to the edge of any grid, so only the best games need room.
	if p.board.Cramped() && !j.grid.AnyStart() {
		j.cramped.Store(true)
	}
}
