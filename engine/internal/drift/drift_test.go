package drift

import (
	"slices"
	"testing"

	"kreski/engine/check"
	"kreski/engine/internal/board"
	"kreski/model"
)

// randomGame plays a standard game at random.
func randomGame(grid *board.Grid, random board.Random) []board.Step {
	b := grid.NewBoard()
	var steps []board.Step
	for open := b.Scan(nil, 1, 1); ; {
		line, rest, ok := b.TakeRandom(open, &random)
		if !ok {
			return steps
		}
		var step board.Step
		step, open = b.Draw(line, rest)
		steps = append(steps, step)
	}
}

// borrowed lists the points of a game's lines that neither its start nor its moves have.
func borrowed(game model.Game) []model.Point {
	has := slices.Clone(game.Start)
	for _, move := range game.Moves {
		has = append(has, move.Dots...)
	}
	own := len(has)
	for _, move := range game.Moves {
		for _, p := range move.Line.Points(game.Variant) {
			if !slices.Contains(has, p) {
				has = append(has, p)
			}
		}
	}
	return has[own:]
}

func TestEverySetIsAGameFromTheStartAndItsLoans(t *testing.T) {
	for _, v := range model.Variants() {
		for _, fixed := range []int{0, 10} {
			// So small a margin lets the set reach the edge of the grid.
			grid, err := board.NewGrid(model.Cross(v).Claim(), nil, 0)
			if err != nil {
				t.Fatal(err)
			}
			steps, position := randomGame(grid, 1), grid.NewBoard()
			for _, step := range steps[:fixed] {
				position.Draw(step.Line, nil)
			}
			s := New(position, 2)
			s.Load(steps[fixed:])
			s.SetClimate(Climate{Temperature: 1, Price: 3, Spring: 0.3})
			changes, mostLoans := 0, 0
			for range 10_000 {
				s.Sweep(func() {
					// Steps renumbers the moves, so asking too often would hide a fault in their times.
					if changes++; changes%100 != 0 {
						return
					}
					game := grid.Game(s.Steps(slices.Clone(steps[:fixed])))
					loans := borrowed(game)
					game.Start = append(game.Start, loans...)
					if err := check.Game(game); err != nil || len(loans) != s.Loans() || game.Score() != fixed+s.Lines() {
						t.Fatalf("%v: %d of %d lines, with %d of %d loans: %v", v, game.Score()-fixed, s.Lines(), len(loans), s.Loans(), err)
					}
					mostLoans = max(mostLoans, s.Loans())
				})
			}
			if changes < 1000 || mostLoans == 0 || mostLoans >= leeway {
				t.Errorf("%v: %d changes, with up to %d loans", v, changes, mostLoans)
			}
			if allocations := testing.AllocsPerRun(1000, func() { s.Sweep(func() {}) }); allocations != 0 {
				t.Errorf("%v: a sweep allocates %v times", v, allocations)
			}
		}
	}
}

func TestAMoveFitsBetweenTwoThatLeaveNoTime(t *testing.T) {
	grid, err := board.NewGrid(model.Cross(model.Touching5).Claim(), nil, 12)
	if err != nil {
		t.Fatal(err)
	}
	steps := randomGame(grid, 1)
	s := New(grid.NewBoard(), 2)
	for _, step := range steps {
		s.Load(steps)
		for i, line := range s.lines {
			s.points[s.dot[line]].time = int64(i)
		}
		dot := s.dot[step.Line]
		s.remove(step.Line)
		for _, line := range s.lines {
			if p := &s.points[s.dot[line]]; p.time > s.points[dot].time {
				p.time--
			}
		}
		if !s.schedule(step.Line, dot, none) {
			t.Fatal("a move of the game found no time")
		}
		s.add(step.Line, dot)
		if err := check.Game(grid.Game(s.Steps(nil))); err != nil {
			t.Fatal(err)
		}
	}
}
