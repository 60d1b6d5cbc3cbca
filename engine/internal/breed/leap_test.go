package breed

import (
	"math/rand/v2"
	"slices"
	"testing"

	"kreski/engine/check"
	"kreski/engine/internal/board"
	"kreski/engine/internal/mould"
	"kreski/engine/internal/race"
	"kreski/engine/starts"
	"kreski/model"
)

func mouldedWorker(t *testing.T, claim model.Claim, c starts.Constraints) *worker {
	t.Helper()
	moulds, err := mould.For(c, claim.Budget)
	if err != nil {
		t.Fatal(err)
	}
	grid, err := board.NewGrid(claim, []model.Point{{}}, 20)
	if err != nil {
		t.Fatal(err)
	}
	return newWorker(NewJob(race.New(t.Context(), claim.EmptyGame(), race.Rules{}), grid, 0, moulds), rand.NewPCG(1, 2))
}

func TestALeapKeepsTheLinesAndTheConstraints(t *testing.T) {
	for _, c := range []starts.Constraints{
		{Symmetry: starts.Full, Width: 10, Height: 10},
		{Symmetry: starts.QuarterTurn},
		{Symmetry: starts.TwoMirrors, Keep: []model.Point{{X: 1, Y: 2}}},
	} {
		w, leaps := mouldedWorker(t, model.AnyStartClaim(model.Touching5, 36), c), 0
		for round := range 40 {
			game := w.adopt(nil)
			if len(game) == 0 {
				continue
			}
			w.load(game)
			before, extra := w.start, round%2
			if w.leap(200, extra == 1); !slices.Equal(w.start, before) {
				leaps++
			}
			after := w.job.grid.Game(w.set.Steps(nil))
			after.Start = slices.Clone(w.start)
			for _, loan := range w.set.Borrowed(nil) {
				after.Start = append(after.Start, w.job.grid.Plane(loan).From)
			}
			_, misfit := c.Fit(w.start, 36)
			if err := check.Game(after); err != nil || misfit != nil || w.set.Loans() > extra || after.Score() < len(game)-extra {
				t.Fatalf("%v: %d lines and %d loans after %d lines: %v, %v", c, after.Score(), w.set.Loans(), len(game), err, misfit)
			}
		}
		if leaps < 5 {
			t.Errorf("%v: only %d leaps", c, leaps)
		}
	}
}

// No start of 16 dots has more than 35 lines, and most have next to none.
func TestDebtorsAloneFindLongGamesThatMeetTheConstraints(t *testing.T) {
	claim := model.AnyStartClaim(model.Touching5, 16)
	for _, c := range []starts.Constraints{{Symmetry: starts.HalfTurn}, {Symmetry: starts.QuarterTurn}, {Width: 5, Height: 5}} {
		w := mouldedWorker(t, claim, c)
		for w.job.race.Playouts() < 30_000 {
			w.dun()
		}
		best := w.job.race.Best()
		_, misfit := c.Fit(best.Start, 16)
		if _, err := check.GameIn(best, claim); err != nil || misfit != nil || best.Score() < 20 {
			t.Errorf("%v: %d lines: %v, %v", c, best.Score(), err, misfit)
		}
	}
}
