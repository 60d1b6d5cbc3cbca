// Package family shares a search's time among its results. Games that have most of
// their lines in common, once one is turned and shifted, are one family, so that
// one lucky find cannot crowd out the rest.
package family

import (
	"math"
	"slices"
	"sync"

	"kreski/engine/internal/board"
)

const (
	most = 150
	// mostSteps bounds the games that are remembered to about 8 MiB.
	mostSteps = 1 << 20
)

// Rules say what a family is, and how the turns are shared.
type Rules struct {
	// Common is the share of the shorter game's lines that two of one family both have.
	Common float64
	// TurnCost is the lines of merit that earn e times as many turns. The longest games lie near other long ones.
	TurnCost float64
}

// family is the best of the games that have most of their lines in common.
type family struct {
	game  []board.Step
	shape shape
	merit float64
	// turns are those taken since the merit last rose, and rank is the merit less their cost.
	turns, rank float64
}

// Pool holds the families of one grid. It is safe for concurrent use.
type Pool struct {
	rules Rules
	mutex sync.Mutex
	// all are in order of rank, the highest first.
	all     []family
	longest int
	grid    *board.Grid
	stencil stencil
}

// NewPool returns an empty pool.
func NewPool(grid *board.Grid, rules Rules) *Pool {
	return &Pool{rules: rules, grid: grid}
}

// Add founds a family, or replaces the game of one unless that has more merit. Merit is
// in lines. The game must never be changed again.
func (p *Pool) Add(game []board.Step, merit float64) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if len(p.all) == most && merit < p.all[most-1].rank {
		return
	}
	founded := family{game: game, shape: shapeOf(p.grid, game, 0), merit: merit, rank: merit}
	p.stencil.cut(p.grid, game)
	akin := func(other family) bool {
		return float64(p.stencil.common(other.shape)) >= p.rules.Common*float64(min(len(founded.shape), len(other.shape)))
	}
	switch i := slices.IndexFunc(p.all, akin); {
	case i < 0:
		p.insert(founded)
	case merit > p.all[i].merit:
		p.all = slices.Delete(p.all, i, i+1)
		p.insert(founded)
	case merit == p.all[i].merit:
		p.all[i].game, p.all[i].shape = game, founded.shape
	}
	p.longest = max(p.longest, len(game))
	p.all = p.all[:min(len(p.all), most, mostSteps/(p.longest+1))]
}

// Next takes a turn for the family of the highest rank, and returns its game, which
// must not be changed. The pool must not be empty.
func (p *Pool) Next() []board.Step {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	first := p.all[0]
	first.turns++
	first.rank = first.merit - p.rules.TurnCost*math.Log1p(first.turns)
	p.all = slices.Delete(p.all, 0, 1)
	p.insert(first)
	return first.game
}

// insert puts a family after all of its rank.
func (p *Pool) insert(f family) {
	i := 0
	for i < len(p.all) && p.all[i].rank >= f.rank {
		i++
	}
	p.all = slices.Insert(p.all, i, f)
}
