// Package breed looks for long standard and bonus games, by changing the most
// promising game that it has found of each shape.
package breed

import (
	"math"
	"math/rand/v2"
	"slices"
	"sync/atomic"

	"kreski/engine/internal/board"
	"kreski/engine/internal/drift"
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
	// mirrors are the symmetries that a round may play by. The first is nil, for none.
	mirrors [][]board.Line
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
	j := &Job{race: r, grid: grid, seed: grid.Steps(r.Best()), fixed: fixed, mirrors: [][]board.Line{nil}}
	// Symmetric play pays where the two halves share a rack. Quarter turns do not pair lines off.
	if grid.Rules() == model.Bonus && fixed == 0 {
		j.mirrors = append(j.mirrors, slices.DeleteFunc(grid.Symmetries(), func(image []board.Line) bool {
			return slices.ContainsFunc(image, func(line board.Line) bool {
				return image[line] != 0 && image[image[line]] != line
			})
		})...)
	}
	return j
}

// Run is one thread's search. It returns when the race is over, or when the grid proves too small.
func (j *Job) Run(random *rand.PCG) {
	if p := newPlayer(j.grid, j.fixed, random); p.bonus {
		j.runBonus(p)
	} else {
		j.runStandard(p, rand.New(random))
	}
}

// runStandard gives the leading family a drift, which can mend its opening and keep
// its end, or a round, which does the reverse.
func (j *Job) runStandard(p *player, random *rand.Rand) {
	const (
		// Rounds from the start pay while they end near the best, as they do in small games.
		oftenFresh, seldomFresh = 2, 32
		// Less of a game forgets what was good in it, and more leads back to the same end.
		leastPercent, mostPercent = 35, 90
	)
	// Each two lines more double a family's turns: the longest games lie near other long ones.
	known := newFamilies(j.grid, 1500, func(turns float64) float64 { return 3 * math.Log1p(turns) })
	known.add(j.round(p, j.seed, styles[0]), nil)
	p.load(j.seed[:j.fixed])
	d := drifter{job: j, player: p, set: drift.New(p.board, random.Uint64()), random: random, markup: 1}
	for freshOdds := oftenFresh; j.take(1) > 0; {
		var game []board.Step
		switch {
		case random.IntN(freshOdds) == 0:
			// The longest of small games need not be compact, so some rounds go by score alone.
			game = j.round(p, j.seed[:j.fixed], [...]style{styles[0], {}}[random.IntN(2)])
			if freshOdds = seldomFresh; 10*len(game) >= 9*known.longest {
				freshOdds = oftenFresh
			}
		case random.IntN(2) == 0:
			game = d.drift(known.next().game)
		default:
			opening := j.opening(p.reorder(known.next().game), leastPercent+random.IntN(mostPercent-leastPercent))
			game = j.round(p, opening, styles[random.IntN(len(styles))])
		}
		if game != nil {
			known.add(game, nil)
		}
	}
}

// runBonus plays round after round, some from the start and the others from the
// first part of an earlier round's result.
func (j *Job) runBonus(p *player) {
	const (
		leastFamilies             = 4
		freshOdds                 = 4
		leastPercent, mostPercent = 30, 70
	)
	known := newFamilies(j.grid, 100, func(turns float64) float64 { return 2 * turns })
	opening, s := j.seed, styles[0]
	for j.take(1) > 0 {
		known.add(j.round(p, opening, s), p.mirror)
		if len(known.all) < leastFamilies || p.random.Below(freshOdds) == 0 {
			opening, s, p.mirror = j.seed[:j.fixed], styles[0], j.mirrors[p.random.Below(len(j.mirrors))]
			continue
		}
		f := known.next()
		percent := leastPercent + p.random.Below(mostPercent-leastPercent)
		opening, s, p.mirror = j.opening(f.game, percent), styles[p.random.Below(len(styles))], f.mirror
		if f.mirror != nil && p.random.Below(3) == 0 {
			opening, p.mirror = f.game, nil // the best ending of a symmetric game need not be symmetric
		}
	}
}

// opening is the fixed moves of a game, and that share of the others.
func (j *Job) opening(game []board.Step, percent int) []board.Step {
	return game[:j.fixed+(len(game)-j.fixed)*percent/100]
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
	}
	if p.board.Cramped() {
		j.cramped.Store(true)
	}
}
