package family

import (
	"testing"

	"kreski/certificates"
	"kreski/engine/internal/board"
	"kreski/model"
)

func newPool(t *testing.T, v model.Variant) *Pool {
	t.Helper()
	grid, err := board.NewGrid(model.AnyStartClaim(v, 36), []model.Point{{}}, 30)
	if err != nil {
		t.Fatal(err)
	}
	return NewPool(grid, Rules{Common: 0.75, TurnCost: 3})
}

// scattered is twenty lines in no pattern, as placed. The first few of them are moved aside.
func scattered(p *Pool, moved int, at certificates.Placement) (game []board.Step) {
	for k := range 20 {
		line := model.Line{From: model.Point{X: k - 10, Y: k * k * k % 11}, Dir: model.Direction(k * k % 7 % 4)}
		if k < moved {
			line.From.Y--
		}
		found, _ := p.grid.Find(board.Image(line, p.grid.Variant(), at))
		game = append(game, board.Step{Line: found})
	}
	return game
}

func TestAFamilyKeepsItsBestGame(t *testing.T) {
	for _, test := range []struct {
		moved    int
		merit    float64
		families int
		leads    bool
	}{{5, 19, 1, false}, {5, 20, 1, true}, {5, 21, 1, true}, {6, 19, 2, false}, {6, 21, 2, true}} {
		for _, v := range model.Variants() {
			for turn := range model.Symmetries {
				p := newPool(t, v)
				p.Add(scattered(p, 0, certificates.Placement{}), 20)
				second := scattered(p, test.moved, certificates.Placement{Symmetry: turn, Shift: model.Point{X: -9, Y: 7}})
				p.Add(second, test.merit)
				if leads := p.Next()[0] == second[0]; len(p.all) != test.families || leads != test.leads {
					t.Errorf("%v, symmetry %d, %+v: %d families, and the second game leads: %v", v, turn, test, len(p.all), leads)
				}
			}
		}
	}
}

func TestTurnsGrowWithMerit(t *testing.T) {
	p := newPool(t, model.Touching5)
	lesser := scattered(p, 0, certificates.Placement{})
	p.Add(lesser, 20)
	p.Add(scattered(p, 10, certificates.Placement{}), 23)
	turns := 0
	for range 370 {
		if p.Next()[0] == lesser[0] {
			turns++
		}
	}
	if turns < 98 || turns > 100 {
		t.Errorf("the lesser family got %d of 370 turns, want them as 1 to e", turns)
	}
}
