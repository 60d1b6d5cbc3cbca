// Package breed looks for long standard and bonus games, by changing the best
// that it has found of each shape.
package breed

import (
	"math/rand/v2"
	"sync/atomic"

	"kreski/engine/internal/board"
	"kreski/engine/internal/race"
	"kreski/model"
)

const (
	playoutsPerTurn = 30
	rankSlack       = 5
	patience        = 2_000_000
)

// Job is a search on one grid, which its threads share.
type Job struct {
	Race *race.Race
	Grid *board.Grid
	// Seed is the game to start from, and every game keeps its first Fixed moves.
	Seed  []board.Step
	Fixed int
	// Cramped is set, and the threads return, when a game needs a larger grid.
	Cramped atomic.Bool
	// Forced is set, and the race ended, when no move follows the fixed ones.
	Forced atomic.Bool
	// TooLong is set, and the race ended, when a game passes model.MaxMoves.
	TooLong atomic.Bool
}

// Run is one thread's search.
func (j *Job) Run(random *rand.PCG) {
	p := newPlayer(j.Grid, j.Fixed, random)
	var parent []board.Step
	for seed := j.Seed; j.take(1) > 0; seed = j.Seed[:j.Fixed] {
		p.complete(seed)
		if j.report(p); len(p.game) == j.Fixed {
			j.Forced.Store(true)
			j.Race.End()
			return
		}
		a := newArchive()
		a.add(outlineOf(j.Grid, p.game), p.game)
		for idle := 0; idle < patience; idle += playoutsPerTurn {
			playouts := j.take(playoutsPerTurn)
			if playouts == 0 {
				return
			}
			best := a.best
			parent = append(parent[:0], a.next(p.intn).game...)
			p.load(parent)
			for range playouts {
				if p.mutate(parent) && len(p.game) >= a.top-rankSlack {
					a.add(outlineOf(j.Grid, p.game), p.game)
					j.report(p)
				}
			}
			if a.best > best {
				idle = 0
			}
		}
	}
}

func (j *Job) take(playouts int) int {
	if j.Cramped.Load() {
		return 0
	}
	return j.Race.Take(playouts)
}

func (j *Job) report(p *player) {
	game := p.game
	if len(game) > model.MaxMoves {
		game = game[:model.MaxMoves]
		j.TooLong.Store(true)
		j.Race.End()
	}
	if len(game) > j.Race.Score() {
		j.Race.Offer(j.Grid.Game(game))
	}
	if p.board.Cramped() {
		j.Cramped.Store(true)
	}
}
