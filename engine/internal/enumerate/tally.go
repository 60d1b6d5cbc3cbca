// Package enumerate visits the positions of a start, and estimates their number.
package enumerate

import (
	"cmp"
	"slices"
	"sync/atomic"

	"kreski/engine/internal/board"
	"kreski/model"
)

// Options say how to enumerate.
type Options struct {
	Threads int
	// Depth is the most lines that a position visited may have.
	Depth int
	// Visited is kept near to the number of positions visited so far.
	Visited *atomic.Int64
	// LayerBytes bounds the memory, roughly, for the bonus positions of one depth.
	LayerBytes int64
	// EmptyRack stops standard games, with the limit SavesADot, at a position where a
	// bonus game could do more: one with a free line that lacks no dot.
	EmptyRack bool
}

// Limits of standard games.
const (
	SavesADot = "a game can save a dot, and islands that share a rack do not add up"
	tooDeep   = "a game passes the limit of %d lines for an enumeration"
)

// Level counts the positions with one number of lines.
type Level struct {
	Positions, Final int64
	// Fixed and FinalFixed count each position once for every symmetry of the start
	// that keeps it in place, the identity included. By Burnside's lemma, dividing
	// by the number of symmetries gives the counts up to symmetry.
	Fixed, FinalFixed int64
	// kept splits those by the grid's symmetries. Only Standard fills it in.
	kept [model.Symmetries - 1]Kept
}

// Kept counts the positions that one symmetry keeps in place, and the final ones.
type Kept struct{ All, Final int64 }

// KeptBy takes a symmetry by its place in board.Keepers.
func (l Level) KeptBy(symmetry int) Kept {
	if symmetry == 0 {
		return Kept{l.Positions, l.Final}
	}
	return l.kept[symmetry-1]
}

// Tally is what an enumeration saw.
type Tally struct {
	Levels     []Level
	Symmetries int
	// Best is a longest game, and Worst a shortest finished one if HasWorst.
	Best, Worst []board.Step
	HasWorst    bool
	// Drawn says, by line, that some position holds it. Bonus leaves it out.
	Drawn []bool
	// Cut says that some position at the greatest depth has a move.
	Cut bool
	// Stopped says that the context ended before the work did.
	Stopped bool
	// Cramped says that the enumeration stopped because the grid is too small.
	Cramped bool
	// Limit names what else stopped it, apart from the context.
	Limit string
	// Endless says that the limit is a position with infinitely many moves.
	Endless bool
}

func (t *Tally) level(depth int) *Level {
	for len(t.Levels) <= depth {
		t.Levels = append(t.Levels, Level{})
	}
	return &t.Levels[depth]
}

// Ties go to the lesser list of lines, so that the order of the work does not show.
func compareLines(a, b []board.Step) int {
	return slices.CompareFunc(a, b, func(s, t board.Step) int { return cmp.Compare(s.Line, t.Line) })
}

func (t *Tally) offerBest(path []board.Step) {
	if len(path) > len(t.Best) || len(path) == len(t.Best) && compareLines(path, t.Best) < 0 {
		t.Best = append(t.Best[:0], path...)
	}
}

func (t *Tally) offerWorst(path []board.Step) {
	if !t.HasWorst || len(path) < len(t.Worst) || len(path) == len(t.Worst) && compareLines(path, t.Worst) < 0 {
		t.Worst, t.HasWorst = append(t.Worst[:0], path...), true
	}
}

func (t *Tally) merge(other *Tally) {
	for depth, from := range other.Levels {
		to := t.level(depth)
		to.Positions += from.Positions
		to.Final += from.Final
		to.Fixed += from.Fixed
		to.FinalFixed += from.FinalFixed
		for s, kept := range from.kept {
			to.kept[s].All += kept.All
			to.kept[s].Final += kept.Final
		}
	}
	for line, drawn := range other.Drawn {
		t.Drawn[line] = t.Drawn[line] || drawn
	}
	t.offerBest(other.Best)
	if other.HasWorst {
		t.offerWorst(other.Worst)
	}
	t.Endless = t.Endless || other.Endless
	t.Cut = t.Cut || other.Cut
	t.Stopped = t.Stopped || other.Stopped
	t.Cramped = t.Cramped || other.Cramped
	t.Limit = cmp.Or(t.Limit, other.Limit)
}
