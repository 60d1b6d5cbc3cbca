package freestart

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"kreski/model"
)

// stepsPerLine sets the length of a walk.
const stepsPerLine = 20_000

// climate sets how freely a walk moves.
type climate struct {
	// temperature is in lines.
	temperature float64
	// dotPrice is what a dot of the start is worth, in lines, and spring how that
	// rises with each dot past the budget.
	dotPrice, spring float64
}

// Walk anneals from a legal standard game, and returns the longest game that it met
// from a start with no more dots, the latest of equals. The first tenth of the walk
// does not count, so the result may be shorter than the game given. It reports false
// if it met none, or cannot hold the game.
func Walk(ctx context.Context, game model.Game, random *rand.Rand) (model.Game, bool) {
	s := newLineSet(game)
	if s == nil || len(s.lines) == 0 {
		return game, false
	}
	// No one climate suits every game, so each walk draws its own.
	between := func(lo, hi float64) float64 { return lo * math.Pow(hi/lo, random.Float64()) }
	c := climate{temperature: between(0.35, 0.9), spring: between(0.05, 0.4)}
	c.dotPrice = max(float64(game.Score())/float64(len(game.Start)), 6*c.temperature)
	w := walker{lineSet: s, climate: c, budget: len(game.Start), random: random}
	steps := stepsPerLine * game.Score()
	var best []line
	for step := range steps {
		if step%4096 == 0 {
			if ctx.Err() != nil {
				break
			}
			// The price follows demand, which keeps the walk about the budget.
			w.dotPrice += 0.01 * float64(min(max(s.deficit()-w.budget, -2), 2))
		}
		if w.move() && step >= steps/10 && s.deficit() <= w.budget && len(s.lines) >= len(best) {
			best = append(best[:0], s.lines...)
		}
	}
	for _, l := range slices.Clone(s.lines) {
		s.remove(l)
	}
	for _, l := range best {
		s.add(l)
	}
	return s.game(), len(best) > 0
}

type walker struct {
	*lineSet
	climate
	budget int
	random *rand.Rand
}

// move tries to take away, add or slide one line, and reports whether it did.
func (w *walker) move() bool {
	bits := w.random.Uint64()
	pick := func(n int32) int32 {
		chosen := int32((bits & 0xff) * uint64(n) >> 8)
		bits >>= 8
		return chosen
	}
	near := w.lines[(bits>>32)*uint64(len(w.lines))>>32]
	if pick(8) == 0 {
		if len(w.lines) == 1 || !w.accepts(-1, 1-w.covered(near, 1)) {
			return false
		}
		w.remove(near)
		return true
	}
	through, dir := near.cell()+pick(w.length)*w.step[near.dir()], pick(4)
	l := line(4*(through-pick(w.length)*w.step[dir]) + dir)
	if w.rim[l.cell()] || w.rim[l.cell()+(w.length-1)*w.step[dir]] {
		return false
	}
	switch first, last := w.rivals(l); {
	case first == none && last == none:
		fresh := w.covered(l, 0)
		return len(w.lines) < model.MaxMoves && w.accepts(1, fresh-1) && w.addIfGame(l, fresh)
	case first == none || last == none:
		return w.slide(max(first, last), l)
	}
	return false
}

func (w *walker) slide(from, to line) bool {
	freed := w.mark(from, -1, 1)
	fresh := w.covered(to, 0)
	w.mark(from, 1, 0)
	if !w.accepts(0, fresh-freed) {
		return false
	}
	w.remove(from)
	if w.addIfGame(to, fresh) {
		return true
	}
	w.add(from)
	return false
}

// addIfGame adds a line with that many fresh points, if the set stays a game. A line
// with a point of its own can be the last move, so only the others need a test.
func (w *walker) addIfGame(l line, fresh int) bool {
	w.add(l)
	if fresh > 0 || w.peel(nil) {
		return true
	}
	w.remove(l)
	return false
}

// accepts is the Metropolis rule for a change in the lines and in the start's dots.
func (w *walker) accepts(lines, dots int) bool {
	over := w.deficit() - w.budget
	gain := float64(lines) - w.dotPrice*float64(dots) - w.spring*float64(dots*(2*over+dots))
	return gain >= 0 || gain > -20*w.temperature && w.random.Float64() < math.Exp(gain/w.temperature)
}
