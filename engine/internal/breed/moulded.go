package breed

import (
	"cmp"
	"math/bits"
	"slices"

	"kreski/engine/internal/board"
	"kreski/engine/internal/drift"
	"kreski/engine/internal/mould"
	"kreski/model"
)

// turnTo makes an empty set for a mould, unless it has one. Its position is the kept dots.
func (w *worker) turnTo(m *mould.Mould) {
	if m == w.mould {
		return
	}
	grid := w.job.grid
	w.mould, w.kept = m, grid.NewBoard()
	w.kept.ResetWith(slotsOf(grid, m.Kept))
	w.set = drift.New(w.kept, w.job.tuning.habits, w.random.Uint64())
	orbits := orbitsOf(w.kept, m)
	if !w.job.leaping {
		w.set.SetOrbits(orbits)
		return
	}
	w.orbit = make([][]board.Line, grid.Size())
	for _, orbit := range orbits {
		for _, slot := range orbit {
			w.orbit[slot] = orbit
		}
	}
}

// adopt turns to a mould that holds a game's start, or for no game to any. It returns what is left
// of the game, or else a new one, which is empty only if the job leaps.
func (w *worker) adopt(game []board.Step) []board.Step {
	j, grid := w.job, w.job.grid
	m, needed := j.moulds.Any(w.random), grid.Game(game).Start
	if len(game) > 0 {
		m = cmp.Or(j.moulds.Holding(needed, w.random), m)
	}
	if w.turnTo(m); j.leaping {
		w.player.loans = slotsOf(grid, needed)
		if game, ok := w.cast(game); ok && len(game) > 0 {
			w.stand(w.player.start)
			return game
		}
		return w.standAnywhere()
	}
	game = slices.DeleteFunc(slices.Clone(game), func(step board.Step) bool { return w.kept.HasDot(dotOf(step)) })
	if len(game) > 0 {
		return game
	}
	first := slotsOf(grid, []model.Point{m.Centre().Add(model.Point{X: -2})})[0]
	for w.kept.HasDot(first) {
		first++
	}
	return []board.Step{{Line: first, Dots: 1}}
}

// dotOf is a slot of the dot that a standard move adds.
func dotOf(step board.Step) board.Line {
	return step.Line + board.Line(bits.TrailingZeros8(step.Dots))
}

// slotsOf lists the horizontal slots of some points, in order and once each. It leaves out those off the grid, where no line can meet them.
func slotsOf(grid *board.Grid, points []model.Point) (slots []board.Line) {
	for _, p := range points {
		if slot, ok := grid.Find(model.Line{From: p}); ok {
			slots = append(slots, slot)
		}
	}
	slices.Sort(slots)
	return slices.Compact(slots)
}

// orbitsOf lists the orbits that a start may have, and that are all on the grid.
func orbitsOf(kept *board.Board, m *mould.Mould) (orbits [][]board.Line) {
	for slot, slots := range kept.Across() {
		if line := board.Line(slot); slot > 0 && slots[model.Horizontal] == line && !kept.HasDot(line) {
			orbit := m.Orbit(kept.Plane(line).From)
			if found := slotsOf(kept.Grid, orbit); len(orbit) > 0 && len(found) == len(orbit) && found[0] == line {
				orbits = append(orbits, found)
			}
		}
	}
	return orbits
}

// cast completes the player's loans to a start of the mould, off the dots of a game where it can.
// A move whose dot is in that start goes, and takes no other with it. It reports false if there is no such start.
func (w *worker) cast(game []board.Step) ([]board.Step, bool) {
	grid, p := w.job.grid, w.player
	var loans []model.Point
	for _, slot := range p.loans {
		loans = append(loans, grid.Plane(slot).From)
	}
	added := map[model.Point]float64{}
	for _, step := range game {
		added[grid.Plane(dotOf(step)).From] = 1
	}
	p.start = w.mould.Complete(loans, func(orbit []model.Point) float64 {
		cost := w.random.Float64()
		for _, at := range orbit {
			cost += added[at]
		}
		return cost
	})
	p.loans = slotsOf(grid, p.start)
	return slices.DeleteFunc(slices.Clone(game), func(step board.Step) bool {
		return slices.Contains(p.loans, grid.Across()[dotOf(step)][model.Horizontal])
	}), p.start != nil
}
