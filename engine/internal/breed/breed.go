// Package breed looks for long standard and bonus games, by changing the most
// promising game that it has found of each shape.
package breed

import (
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
	race *race.Race
	grid *board.Grid
	// seed is the game to start from, and every game keeps its first fixed moves.
	seed  []board.Step
	fixed int
	// longest and neatest rank the results by their lines, and by their lines less their size.
	longest, neatest *family.Pool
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
	return &Job{race: r, grid: grid, seed: grid.Steps(r.Best()), fixed: fixed, longest: family.NewPool(grid), neatest: family.NewPool(grid)}
}

// Run is one thread's search. It returns when the race is over, or when the grid proves too small.
//
// It gives the leading family a drift, which can mend its opening and keep its end,
// or a round, which does the reverse.
func (j *Job) Run(source *rand.PCG) {
	const (
		// Games from the start pay while they end near the best, as they do in small games.
		oftenFresh, seldomFresh = 2, 32
	)
	w := newWorker(j, source)
	j.remember(w.begin(j.seed, styles[0]))
	for freshOdds := oftenFresh; j.take(1) > 0; {
		var game []board.Step
		pool := [...]*family.Pool{j.longest, j.neatest}[w.random.IntN(2)]
		switch {
		case w.random.IntN(freshOdds) == 0:
			// The longest of small games need not be compact, so some rounds go by score alone.
			game = w.begin(j.seed[:j.fixed], [...]style{styles[0], {}}[w.random.IntN(2)])
			if freshOdds = seldomFresh; 10*len(game) >= 9*j.race.Score() {
				freshOdds = oftenFresh
			}
		case w.random.Float64() < 0.5:
			w.cut(pool.Next(), w.between(0.65, 1.1), j.grid.AnyStart())
			game = w.drift()
		default:
			// Less of a game forgets what was good in it, and more leads back to the same end.
			w.cut(pool.Next(), w.between(0.35, 0.9), false)
			game = j.round(w.player, w.opening(), styles[w.random.IntN(len(styles))])
		}
		j.remember(game)
	}
}

// remember adds a result, if there is one, to its families.
func (j *Job) remember(game []board.Step) {
	if game != nil {
		j.longest.Add(game, float64(len(game)))
		j.neatest.Add(game, float64(len(game))-0.7*float64(tracks(j.grid, game)))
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
