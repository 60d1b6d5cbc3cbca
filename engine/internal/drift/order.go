package drift

import (
	"cmp"
	"slices"

	"kreski/engine/internal/board"
)

const (
	// spacing is the time between moves that are numbered afresh. It leaves room to
	// put many between two, and for board.MaxCells of them within the horizon.
	spacing = 1 << 40
	horizon = 1 << 61
)

// reordering is the state of one search for a new move's place in the order.
type reordering struct {
	// wanted is the move's dot, and gone a line to be ignored, since the move replaces it.
	wanted cell
	gone   board.Line
	// The move must come before the deadline, and after the floor.
	floor, deadline int64
	// earlier are the dots that must be brought forward with it, in an order that works.
	earlier []cell
	stamp   uint64
}

// schedule finds a time at which a line can add a dot, once gone is out. The dot must
// have no other owner. If the line needs a move that needs the dot, there is no such
// time, and schedule reports false. Only the moves in the way are looked at.
func (s *Set) schedule(line board.Line, dot cell, gone board.Line) bool {
	s.wanted, s.gone, s.floor, s.deadline = dot, gone, -horizon, horizon
	for _, slot := range &s.across[dot] {
		for _, user := range [...]board.Line{s.holder[slot], s.holder[slot-(s.length-s.reach)]} {
			if user != none && user != gone {
				s.deadline = min(s.deadline, s.timeOf(user))
			}
		}
	}
	s.stamp++
	if s.earlier = s.earlier[:0]; !s.bringForward(line, dot) {
		return false
	}
	gap := min((s.deadline-s.floor)/int64(len(s.earlier)+1), spacing)
	if gap == 0 {
		s.renumber()
		return s.schedule(line, dot, gone)
	}
	time := s.floor
	if time == -horizon {
		time = min(s.deadline, 0) - gap*int64(len(s.earlier)+1)
	}
	for _, c := range s.earlier {
		time += gap
		s.points[c].time = time
	}
	return true
}

// bringForward lists a move's dot in earlier, after those that it needs and that are
// not yet due by the deadline. It reports false if one of them is the wanted dot.
func (s *Set) bringForward(line board.Line, dot cell) bool {
	for _, c := range s.cellsOf(line) {
		switch p := &s.points[c]; {
		case c == dot:
		case c == s.wanted:
			return false
		case p.owner == none || p.owner == s.gone || p.seen == s.stamp:
		case p.time < s.deadline:
			s.floor = max(s.floor, p.time)
		default:
			if p.seen = s.stamp; !s.bringForward(p.owner, c) {
				return false
			}
		}
	}
	s.earlier = append(s.earlier, dot)
	return true
}

// playLast gives a line a dot that no line but an idle one needs.
func (s *Set) playLast(line board.Line, dot cell) {
	if s.follow(line, dot) > horizon/2 {
		s.renumber()
	}
}

// follow gives an idle line a dot, at a time after all that the line needs, and returns that time.
func (s *Set) follow(line board.Line, dot cell) int64 {
	var time int64
	for _, c := range s.cellsOf(line) {
		if p := &s.points[c]; p.owner != none {
			time = max(time, p.time)
		}
	}
	s.give(line, dot)
	s.points[dot].time = time + spacing
	return time + spacing
}

func (s *Set) timeOf(line board.Line) int64 { return s.points[s.members[line].dot].time }

// renumber puts the lines in the order of play, and spaces their times evenly.
func (s *Set) renumber() {
	slices.SortFunc(s.lines, func(a, b board.Line) int { return cmp.Compare(s.timeOf(a), s.timeOf(b)) })
	for i, line := range s.lines {
		m := &s.members[line]
		if m.place = int32(i); m.dot != nowhere {
			s.points[m.dot].time = int64(i) * spacing
		}
	}
}

// Steps appends the lines in an order in which they can be played, each with the dots that it adds.
func (s *Set) Steps(steps []board.Step) []board.Step {
	s.renumber()
	s.stamp++
	for _, line := range s.lines {
		step := board.Step{Line: line}
		for k, c := range s.cellsOf(line) {
			if p := &s.points[c]; p.owner != none && p.seen != s.stamp {
				step.Dots, p.seen = step.Dots|1<<k, s.stamp
			}
		}
		steps = append(steps, step)
	}
	return steps
}
