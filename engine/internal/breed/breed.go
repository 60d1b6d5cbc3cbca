// Package breed looks for long standard and bonus games, from a given start or a free
// one, by changing the most promising games that it has found.
package breed

import (
	"math"
	"math/rand/v2"
	"slices"
	"sync/atomic"

	"kreski/engine/internal/board"
	"kreski/engine/internal/family"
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
	// longest ranks the results of all threads by their lines.
	longest *family.Pool
	// cramped makes the threads return when a game needs a larger grid.
	cramped atomic.Bool

	// Forced is set, and the race ended, when no move follows the fixed ones.
	Forced atomic.Bool
	// TooLong is set, and the race ended, when a game passes model.MaxMoves.
	TooLong atomic.Bool
}

// NewJob returns a search from the race's best game, whose dots must be extra
// points of the grid. Every game will keep the first fixed moves of that one.
func NewJob(r *race.Race, grid *board.Grid, fixed int) *Job {
	t := tuningFor(grid)
	return &Job{race: r, grid: grid, tuning: t, seed: grid.Steps(r.Best()), fixed: fixed, longest: family.NewPool(grid, t.families)}
}

// Run is one thread's search. It returns when the race is over, or when the grid proves too small.
//
// A third of the turns go to the longest games of all threads. But those are mostly
// cousins, whose opening no change will replace. So the other turns go to a colony: families
// of this thread alone, which are given up for new ones when they stop gaining.
func (j *Job) Run(source *rand.PCG) {
	w := newWorker(j, source)
	j.remember(w.begin(j.seed))
	for patience := j.tuning.patience; j.take(1) > 0; patience += j.tuning.morePatience {
		j.colonise(w, patience)
	}
}

// colonise runs a colony until its best merit has stood for that many turns, and for half its life.
func (j *Job) colonise(w *worker, patience int) {
	// Games from the start pay while they end near the best, as they do in small games.
	const oftenFresh, seldomFresh = 2, 32
	colony, top, freshOdds := family.NewPool(j.grid, j.tuning.families), math.Inf(-1), seldomFresh
	for turn, end := 0, patience; turn < end && j.take(1) > 0; turn++ {
		var game []board.Step
		if turn < j.tuning.founders || math.IsInf(top, -1) || w.random.IntN(freshOdds) == 0 {
			game = w.beginAfresh()
			if freshOdds = seldomFresh; 20*len(game) >= 19*j.race.Score() {
				freshOdds = oftenFresh
			}
		} else {
			game = w.vary(colony.Next())
		}
		if j.remember(game); game != nil {
			merit := float64(len(game)) - j.tuning.perTrack*float64(tracks(j.grid, game))
			if colony.Add(game, merit); merit > top {
				top, end = merit, turn+max(patience, turn)
			}
		}
		if turn%2 == 1 {
			j.remember(w.vary(j.longest.Next()))
		}
	}
}

// remember adds a result, if there is one, to the longest games.
func (j *Job) remember(game []board.Step) {
	if game != nil {
		j.longest.Add(game, float64(len(game)))
	}
}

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
		j.race.Offer(j.grid.Game(game))
		if j.grid.AnyStart() && slices.ContainsFunc(game, func(step board.Step) bool { return j.grid.OnRim(step.Line) }) {
			j.cramped.Store(true)
		}
	}
	// Games with a free start wander to the edge of any grid, so only the best need room.
	if p.board.Cramped() && !j.grid.AnyStart() {
		j.cramped.Store(true)
	}
}
