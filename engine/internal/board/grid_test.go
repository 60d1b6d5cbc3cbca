package board

import (
	"slices"
	"testing"

	"kreski/model"
)

func TestCentringShiftsAGameThatFitsAndLeavesOneThatDoesNot(t *testing.T) {
	grid, err := NewGrid(model.AnyStartClaim(model.Touching5, 36), []model.Point{{}}, 10)
	if err != nil {
		t.Fatal(err)
	}
	rowsAt := func(points ...model.Point) (steps []Step) {
		for _, p := range points {
			line, _ := grid.Find(model.Line{From: p})
			steps = append(steps, Step{Line: line, Dots: 2})
		}
		return steps
	}
	cornered := rowsAt(model.Point{X: 6, Y: 9}, model.Point{X: 8, Y: 13})
	if got, want := grid.Centred(cornered), rowsAt(model.Point{X: -3, Y: -2}, model.Point{X: -1, Y: 2}); !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	tall := rowsAt(model.Point{X: 6, Y: -14}, model.Point{X: 6, Y: 13})
	if got := grid.Centred(tall); !slices.Equal(got, tall) {
		t.Errorf("got %v, want %v as it was", got, tall)
	}
}
