package breed

import (
	"kreski/engine/internal/anneal"
	"kreski/engine/internal/board"
	"kreski/engine/internal/race"
	"kreski/model"
)

// sketch returns the opening for a game with a free start: a good drawing under
// borrowing rules, less the lines that keep it from being played.
func (w *worker) sketch() []board.Step {
	const playoutsPerDot, mostPlayouts = 200, 1 << 14
	grid := w.job.grid
	budget := grid.Budget() - w.random.IntN(grid.Budget()/4+1)
	drawing := w.draw(budget, grid.Size()/16, min(playoutsPerDot*budget, mostPlayouts))
	return unknot(grid, w.lay(drawing, grid.Plane(grid.Middle()).From), w.random)
}

// draw anneals a drawing under borrowing rules, until it has the lines or has spent the playouts.
func (w *worker) draw(budget, lines, playouts int) []model.Move {
	// A flip of a dot takes a small part of the time of a playout.
	const flipsPerPlayout = 64
	claim := model.BudgetClaim(w.job.grid.Variant(), budget)
	r := w.job.race.Aside(claim.EmptyGame(), race.Rules{Playouts: int64(max(flipsPerPlayout*w.take(playouts), 1)), Target: lines})
	anneal.Begin(r, claim)
	anneal.Run(r, claim, w.random)
	return r.Best().Moves
}

// lay shifts a drawing onto the grid, and returns the lines that are clear of the rim.
func (w *worker) lay(drawing []model.Move, shift model.Point) (lines []board.Line) {
	for _, move := range drawing {
		if line, ok := w.job.grid.FindShifted(move.Line, shift); ok {
			lines = append(lines, line)
		}
	}
	return lines
}
