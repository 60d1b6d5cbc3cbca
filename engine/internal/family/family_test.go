package family

import (
	"testing"

	"kreski/certificates"
	"kreski/engine/internal/board"
	"kreski/model"
)

var testRules = Rules{Common: 0.75, TurnCost: 3, Patience: 40}

func newGrid(t *testing.T, v model.Variant) *board.Grid {
	t.Helper()
	grid, err := board.NewGrid(model.AnyStartClaim(v, 36), []model.Point{{}}, 30)
	if err != nil {
		t.Fatal(err)
	}
	return grid
}

// scattered is lines in no pattern, as placed. The first few of them are moved aside.
func scattered(grid *board.Grid, lines, moved int, at certificates.Placement) (game []board.Step) {
	for k := range lines {
		line := model.Line{From: model.Point{X: k - 10, Y: k * k * k % 11}, Dir: model.Direction(k * k % 7 % 4)}
		if k < moved {
			line.From.Y--
		}
		found, _ := grid.Find(board.Image(line, grid.Variant(), at))
		game = append(game, board.Step{Line: found})
	}
	return game
}

func TestAFamilyKeepsItsBestGame(t *testing.T) {
	for _, test := range []struct {
		lines, moved, families int
		leads                  bool
	}{{19, 4, 1, false}, {20, 5, 1, true}, {21, 5, 1, true}, {19, 5, 2, false}, {21, 6, 2, true}} {
		for _, v := range model.Variants() {
			for turn := range model.Symmetries {
				p := &pool{grid: newGrid(t, v), rules: testRules}
				p.add(scattered(p.grid, 20, 0, certificates.Placement{}), nil)
				second := scattered(p.grid, test.lines, test.moved, certificates.Placement{Symmetry: turn, Shift: model.Point{X: -9, Y: 7}})
				p.add(second, nil)
				if leads := p.next().Parent[0] == second[0]; len(p.all) != test.families || leads != test.leads {
					t.Errorf("%v, symmetry %d, %+v: %d families, and the second game leads: %v", v, turn, test, len(p.all), leads)
				}
			}
		}
	}
}

func TestTurnsGrowWithTheScore(t *testing.T) {
	p := &pool{grid: newGrid(t, model.Touching5), rules: testRules}
	p.add(scattered(p.grid, 20, 0, certificates.Placement{}), nil)
	p.add(scattered(p.grid, 23, 10, certificates.Placement{}), nil)
	turns := 0
	for range 370 {
		if turn := p.next(); len(turn.Parent) == 20 {
			if turn.Tries != turns {
				t.Fatalf("%d tries are counted after %d turns", turn.Tries, turns)
			}
			turns++
		}
	}
	if turns < 98 || turns > 100 {
		t.Errorf("the lesser family got %d of 370 turns, want them as 1 to e", turns)
	}
}
