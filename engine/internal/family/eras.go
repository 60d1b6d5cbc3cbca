package family

import (
	"cmp"
	"slices"
	"sync"

	"kreski/engine/internal/board"
)

const (
	// founders are the first turns of an era, which have no parent.
	founders = 16
	// heirlooms are the families that outlast an era. They get one turn in pastEvery.
	heirlooms, pastEvery = 3, 8
)

// Eras begins a new pool whenever one stops gaining. An old pool is full of its best game's
// cousins, which starve the middling games from which a longer one would grow. It is safe for concurrent use.
type Eras struct {
	mutex sync.Mutex
	// past holds the best of earlier eras. The present one may beat them, but not find them again.
	present, past *pool
	// turn counts from the era's beginning, and gained is the turn of its longest game.
	turn, gained int
}

// Turn is leave to make one game.
type Turn struct {
	// Parent is the game to change, or nil for a new one. It must not be changed in place.
	Parent []board.Step
	// Tries counts the turns of the parent's family since its score last rose, before this one.
	Tries int
	// pool keeps the result of a turn that outlasts its era from seeding the next.
	pool *pool
}

// New returns the first era, with no families.
func New(grid *board.Grid, rules Rules) *Eras {
	return &Eras{present: &pool{grid: grid, rules: rules}, past: &pool{grid: grid, rules: rules}}
}

// Fresh takes a turn that has no parent.
func (e *Eras) Fresh() Turn {
	e.mutex.Lock()
	defer e.mutex.Unlock()
	e.advance()
	return Turn{pool: e.present}
}

// Next takes a turn for the family that is owed one, if the era has been founded.
func (e *Eras) Next() Turn {
	e.mutex.Lock()
	defer e.mutex.Unlock()
	switch e.advance(); {
	case e.turn%pastEvery == 0 && len(e.past.all) > 0:
		return e.past.next()
	case (e.turn > founders || e.present.rules.Seeded) && len(e.present.all) > 0:
		return e.present.next()
	}
	return Turn{pool: e.present}
}

// Renewed reports whether an era has ended, and left games to the later ones.
func (e *Eras) Renewed() bool {
	e.mutex.Lock()
	defer e.mutex.Unlock()
	return len(e.past.all) > 0
}

// advance counts a turn. An era ends when its best has stood for the patience, and for half its life.
func (e *Eras) advance() {
	old := e.present
	if e.turn > e.gained+max(old.rules.Patience, e.gained) {
		slices.SortStableFunc(old.all, func(a, b family) int { return cmp.Compare(len(b.game), len(a.game)) })
		for _, f := range old.all[:min(len(old.all), heirlooms)] {
			e.past.add(f.game, nil)
		}
		e.present, e.turn, e.gained = &pool{grid: old.grid, rules: old.rules}, 0, 0
	}
	e.turn++
}

// Add takes the result of a turn, which is nil if it failed. The game must never be changed again.
func (e *Eras) Add(turn Turn, game []board.Step) {
	e.mutex.Lock()
	defer e.mutex.Unlock()
	switch longest := e.present.longest; {
	case len(game) == 0:
	case turn.pool == e.present:
		if e.present.add(game, e.past.all); e.present.longest > longest {
			e.gained = e.turn
		}
	case len(game) >= len(turn.Parent) && turn.Parent != nil:
		e.past.add(game, nil)
	}
}
