package drift

import (
	"testing"

	"kreski/engine/check"
	"kreski/engine/internal/board"
	"kreski/model"
)

func TestTheLoansAreCountedByOrbitAndHeldToThem(t *testing.T) {
	grid, err := board.NewGrid(model.AnyStartClaim(model.Touching5, 20), []model.Point{{}}, 8)
	if err != nil {
		t.Fatal(err)
	}
	// These are the pairs of a half-turn in a box of 10 x 10.
	var pairs [][]board.Line
	for i := range 50 {
		a, _ := grid.Find(model.Line{From: model.Point{X: i%10 - 5, Y: i / 10}})
		b, _ := grid.Find(model.Line{From: model.Point{X: 4 - i%10, Y: -1 - i/10}})
		pairs = append(pairs, []board.Line{a, b})
	}
	strays := func(strain float64) (sum int) {
		s := New(grid.NewBoard(), habits, 3)
		s.SetOrbits(pairs)
		s.Load([]board.Step{{Line: grid.Middle(), Dots: 1}})
		s.SetClimate(Climate{Temperature: 0.5, Allowance: 20, Price: 1, Spring: 0.3, Strain: strain, Burden: strain / 4})
		for range 30 {
			for range 50 {
				s.Sweep(func() {})
			}
			lent, outside := map[int32]int{}, 0
			for _, loan := range s.loans {
				if s.orbit[loan] == 0 {
					outside++
				} else {
					lent[s.orbit[loan]]++
				}
			}
			misfit := outside + 2*len(lent) - (s.Loans() - outside)
			if debt := max(2*len(lent)-20, 0) + outside; s.Debt(20) != debt || int(s.misfit) != misfit {
				t.Fatalf("it owes %d dots with a misfit of %d, want %d and %d", s.Debt(20), s.misfit, debt, misfit)
			}
			if err := check.Game(grid.Game(s.Steps(nil))); err != nil {
				t.Fatal(err)
			}
			sum += misfit
		}
		return sum
	}
	if free, held := strays(0), strays(2); 2*held > free {
		t.Errorf("%d loans stray under strain, and %d without", held, free)
	}
}
