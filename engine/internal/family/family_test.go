package family

import (
	"testing"

	"kreski/engine/internal/board"
	"kreski/model"
)

func newPool(t *testing.T) *Pool {
	t.Helper()
	grid, err := board.NewGrid(model.Cross(model.Touching5).Claim(), nil, 0)
	if err != nil {
		t.Fatal(err)
	}
	return NewPool(grid, Rules{Common: 0.75, TurnCost: 3})
}

// linesFrom is a game of twenty lines with consecutive numbers.
func linesFrom(first board.Line) (game []board.Step) {
	for k := range board.Line(20) {
		game = append(game, board.Step{Line: first + k})
	}
	return game
}

func TestAFamilyKeepsItsBestGame(t *testing.T) {
	for _, test := range []struct {
		first    board.Line
		merit    float64
		families int
		leader   board.Line
	}{{5, 19, 1, 0}, {5, 20, 1, 5}, {5, 21, 1, 5}, {6, 19, 2, 0}, {6, 21, 2, 6}} {
		p := newPool(t)
		p.Add(linesFrom(0), 20)
		p.Add(linesFrom(test.first), test.merit)
		if leader := p.Next()[0].Line; len(p.all) != test.families || leader != test.leader {
			t.Errorf("%+v: %d families, led by %d", test, len(p.all), leader)
		}
	}
}

func TestTurnsGrowWithMerit(t *testing.T) {
	p := newPool(t)
	p.Add(linesFrom(0), 20)
	p.Add(linesFrom(100), 23)
	turns := map[board.Line]int{}
	for range 370 {
		turns[p.Next()[0].Line]++
	}
	if turns[0] < 98 || turns[0] > 100 {
		t.Errorf("got the turns %v, want them as 1 to e", turns)
	}
}
