package drift

import (
	"slices"
	"testing"

	"kreski/engine/check"
	"kreski/engine/internal/board"
	"kreski/model"
)

var habits = Habits{Slides: 24, Trades: 3, Employments: 4, MostDoubt: 2}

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

// audit checks a set against the checker, and against what it would be if it were built afresh.
func audit(t *testing.T, s *Set, grid *board.Grid, position *board.Board, fixed []board.Step) {
	t.Helper()
	steps := s.Steps(slices.Clone(fixed))
	game := grid.Game(steps)
	for _, loan := range s.Borrowed(nil) {
		game.Start = append(game.Start, grid.Plane(loan).From)
	}
	if err := check.Game(game); err != nil || game.Score() != len(fixed)+s.Lines() {
		t.Fatalf("%v: %d of %d lines, with %d loans: %v", game.Claim(), game.Score()-len(fixed), s.Lines(), s.Loans(), err)
	}
	twin := New(position, Habits{}, 0)
	twin.Load(steps[len(fixed):])
	if twin.Loans() != s.Loans() || len(twin.idle) != len(s.idle) || !slices.Equal(twin.holder, s.holder) || !slices.Equal(twin.dots, s.dots) {
		t.Fatalf("%v: the set differs from its copy", game.Claim())
	}
	for line := range board.Line(grid.Size()) {
		cost, lone := twin.costs[line]&costBits, twin.members[line].lone
		if s.costs[line]&costBits != cost || s.members[line].lone != lone || lone != 0 && !slices.Contains(s.leaves, line) ||
			cost <= 1 && !slices.Contains(s.open, line) || cost <= 2 && !slices.Contains(s.near, line) {
			t.Fatalf("%v: the rim is wrong at %v", game.Claim(), grid.Plane(line))
		}
	}
}

// eachSet gives a test a random game's set, for every variant and both rules, with and without fixed moves.
func eachSet(t *testing.T, test func(s *Set, audit func())) {
	t.Helper()
	for _, v := range model.Variants() {
		for _, rules := range []model.Rules{model.Standard, model.Bonus} {
			for _, fixed := range []int{0, 10} {
				cross := model.Cross(v)
				cross.Rules = rules
				// So small a margin lets the set reach the edge of the grid.
				grid, err := board.NewGrid(cross.Claim(), nil, 0)
				if err != nil {
					t.Fatal(err)
				}
				steps, position := randomGame(grid, 1), grid.NewBoard()
				for _, step := range steps[:fixed] {
					position.Draw(step.Line, nil)
				}
				s := New(position, habits, 2)
				s.Load(steps[fixed:])
				test(s, func() { audit(t, s, grid, position, steps[:fixed]) })
			}
		}
	}
}

func TestEverySetIsAGameFromTheStartAndItsLoans(t *testing.T) {
	eachSet(t, func(s *Set, audit func()) {
		s.SetClimate(Climate{Temperature: 1, Price: 2, Spring: 0.5, Tension: 0.2, Gap: 0.2, Saving: 1})
		changes, mostLoans := 0, 0
		for range 1000 {
			s.Sweep(func() {
				// Steps renumbers the moves, so asking too often would hide a fault in their times.
				if changes++; changes%200 == 0 {
					audit()
					mostLoans = max(mostLoans, s.Loans())
				}
			})
		}
		if changes < 2000 || mostLoans == 0 {
			t.Errorf("%d changes, with up to %d loans", changes, mostLoans)
		}
		if allocations := testing.AllocsPerRun(200, func() { s.Sweep(func() {}) }); allocations != 0 {
			t.Errorf("a sweep allocates %v times", allocations)
		}
	})
}

func TestNoLoanIsTakenAtAPriceBeyondAllLuck(t *testing.T) {
	eachSet(t, func(s *Set, audit func()) {
		s.SetClimate(Climate{Temperature: 1, Price: 100, Saving: 2})
		for range 1000 {
			if s.Sweep(func() {}); s.Loans() > 0 {
				t.Fatalf("%d loans", s.Loans())
			}
		}
		keep := (s.Lines() + 1) / 2
		s.Peel(keep, false, func(line board.Line) int { return int(line) })
		if audit(); s.Lines() != keep || s.Loans() > 0 {
			t.Errorf("peeling to %d lines left %d, and %d loans", keep, s.Lines(), s.Loans())
		}
	})
}

func TestRunsAreCountedAsByHand(t *testing.T) {
	eachSet(t, func(s *Set, _ func()) {
		runs := func() (runs int) {
			for slot := 1; slot < len(s.cells); slot++ {
				runs += bit(s.points[s.cells[slot]].cover > 0 && s.points[s.cells[slot-1]].cover == 0)
			}
			return runs
		}
		for _, line := range slices.Clone(s.near) {
			if s.costs[line]&costBits > 2 {
				continue
			}
			before, gain := runs(), s.runs(line, s.fresh(line))
			s.add(line)
			if loss := s.runs(line, s.members[line].lone); runs() != before+gain || loss != gain {
				t.Fatalf("%d runs became %d, and were counted as %d and %d more", before, runs(), gain, loss)
			}
			s.remove(line)
		}
	})
}

func TestGapsAreCountedAsByHand(t *testing.T) {
	eachSet(t, func(s *Set, _ func()) {
		s.SetClimate(Climate{Temperature: 1, Price: 2, Spring: 0.5})
		for range 50 {
			s.Sweep(func() {})
		}
		want := make([]energy, len(s.cells))
		for line := range board.Line(len(want)) {
			for _, other := range s.lines {
				if gap := max(line-other, other-line) - s.reach; 0 < gap && gap < s.reach {
					want[line]++
				}
			}
			if got := s.gapsBeside(line); got != want[line] {
				t.Fatalf("line %d has %d gaps beside it, and %d were counted", line, want[line], got)
			}
		}
	})
}

func TestAMoveFitsBetweenTwoThatLeaveNoTime(t *testing.T) {
	grid, err := board.NewGrid(model.Cross(model.Touching5).Claim(), nil, 12)
	if err != nil {
		t.Fatal(err)
	}
	steps := randomGame(grid, 1)
	s := New(grid.NewBoard(), habits, 2)
	for _, step := range steps {
		s.Load(steps)
		for i, line := range s.lines {
			s.points[s.members[line].dot].time = int64(i)
		}
		dot := s.members[step.Line].dot
		s.remove(step.Line)
		for _, line := range s.lines {
			if p := &s.points[s.members[line].dot]; p.time > s.points[dot].time {
				p.time--
			}
		}
		if !s.schedule(step.Line, dot, none) {
			t.Fatal("a move of the game found no time")
		}
		s.add(step.Line)
		s.give(step.Line, dot)
		if err := check.Game(grid.Game(s.Steps(nil))); err != nil {
			t.Fatal(err)
		}
	}
}
