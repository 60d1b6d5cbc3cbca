// Package drift anneals a game one line at a time, anywhere in the game.
//
// Taking an early line out of a game would take most later ones with it. Here its dot
// stays instead, as a loan: a dot that no line adds and that the start lacks. Loans
// have a price, and a set of lines without any is a game again.
//
// Under bonus rules the rack is not counted. Instead a line may add its dot anywhere,
// which is to save it for a later line, or be idle and add none.
package drift

import (
	"math"
	"math/bits"

	"kreski/engine/internal/board"
	"kreski/model"
)

// none is no line: a grid's first slots are padding.
const none board.Line = 0

// cell names a point by its horizontal slot.
type cell int32

// nowhere is the dot of an idle line. Its time is after all others.
const nowhere cell = 0

type point struct {
	time int64
	// seen is the last stamp under which the point was visited.
	seen uint64
	// owner is the line that adds the point's dot. Owners can be played in order of time.
	owner board.Line
	// cover counts the lines through the point. It begins at given for a dot of the position.
	cover int32
	// coverers is the exclusive or of 8 line + k, for each line whose point k this is.
	coverers int32
}

// given keeps a dot of the position from ever being lone or lost.
const given = 16

// member describes a line of the set.
type member struct {
	dot cell
	// place is the line's index in lines.
	place int32
	// lone has bit k set if no other line covers the line's point k, and the position lacks it.
	lone uint8
	// leaf says that the line is listed in leaves. It outlasts the line.
	leaf bool
	// doubt outlasts the line too: see Habits.
	doubt uint8
	// lacks counts the dots that the line still needs in a replay.
	lacks int8
}

// Set is a set of lines that do not overlap, and that can be played in some order
// from a position and the loans.
type Set struct {
	across [][model.Directions]board.Line
	cells  []cell // by slot
	// length is a line's points, and reach how many of their slots it keeps from other lines.
	length, reach board.Line
	bonus         bool

	lines, idle []board.Line
	loans       []cell

	holder   []board.Line // by slot
	members  []member     // by line
	points   []point      // by cell
	favoured []int8       // by line: 1 or 0

	habits Habits
	random board.Random
	rim
	gaps
	orbits
	climate
	reordering
	unwinding
	replaying
}

// New returns an empty set of lines, to be played from the position on the board.
func New(position *board.Board, habits Habits, seed uint64) *Set {
	size, length := position.Size(), board.Line(position.Length())
	s := &Set{
		across: position.Across(), length: length, reach: length, bonus: position.Rules() == model.Bonus,
		habits: habits, random: board.Random(seed),
		cells: make([]cell, size), holder: make([]board.Line, size), members: make([]member, size), points: make([]point, size),
		favoured: make([]int8, size),
	}
	if position.Touching() {
		s.reach--
	}
	for slot := range board.Line(size) {
		s.cells[slot] = cell(s.across[slot][model.Horizontal])
		if position.HasDot(board.Line(s.cells[slot])) {
			s.points[s.cells[slot]].cover = given
		}
	}
	s.points[nowhere].time = horizon
	s.findRim(position)
	s.gaps = newGaps(size, s.reach)
	return s
}

// Load replaces the set by the steps of a game. Any dot that they need and do not add is a loan.
func (s *Set) Load(steps []board.Step) {
	for s.renumber(); len(s.lines) > 0; {
		s.remove(s.lines[len(s.lines)-1])
	}
	var savers []int
	for i, step := range steps {
		s.add(step.Line)
		savers = append(savers, i)
		for dots := step.Dots; dots != 0 && len(savers) > 0; dots &= dots - 1 {
			dot, payer := s.cells[step.Line+board.Line(bits.TrailingZeros8(dots))], savers[len(savers)-1]
			s.give(steps[payer].Line, dot)
			s.points[dot].time, savers = int64(payer)*spacing, savers[:len(savers)-1]
		}
	}
}

// Lines is the number of lines.
func (s *Set) Lines() int { return len(s.lines) }

// Loans is the number of dots that the lines need, beyond the position's and their own.
func (s *Set) Loans() int { return len(s.loans) }

// Borrowed appends a slot of each loan.
func (s *Set) Borrowed(slots []board.Line) []board.Line {
	for _, loan := range s.loans {
		slots = append(slots, board.Line(loan))
	}
	return slots
}

// Peel takes out lines that could have been played last, the deepest first, until that many
// are left. With trading, that goes for any choice of the loans, and not only for these.
func (s *Set) Peel(keep int, trading bool, depth func(board.Line) int) {
	for len(s.lines) > keep {
		deepest, most := none, math.MinInt
		for _, list := range [...][]board.Line{s.leaves, s.idle} {
			for _, line := range list {
				if s.holder[line] == line && (s.couldBeLast(line) || trading && s.members[line].lone != 0) && depth(line) > most {
					deepest, most = line, depth(line)
				}
			}
		}
		s.remove(deepest)
	}
}

// couldBeLast reports whether no other line needs a line's dot.
func (s *Set) couldBeLast(line board.Line) bool {
	dot := s.members[line].dot
	return dot == nowhere || s.points[dot].cover == 1 && !s.saves(line)
}

func (s *Set) cellsOf(line board.Line) []cell { return s.cells[line : line+s.length] }

// add puts in an idle line. The dots that it lacks become loans.
func (s *Set) add(line board.Line) {
	m := &s.members[line]
	m.place, m.dot, m.lone = int32(len(s.lines)), nowhere, 0
	s.lines, s.idle = append(s.lines, line), append(s.idle, line)
	s.hold(line, line)
	s.block(line)
	s.countGaps(line, s.shortOfLine)
	for k, c := range s.cellsOf(line) {
		p := &s.points[c]
		switch p.cover++; p.cover {
		case 1:
			m.lone |= 1 << k
			s.lend(c)
			s.addDot(c)
		case 2:
			s.members[p.coverers>>3].lone &^= 1 << (p.coverers & 7)
		}
		p.coverers ^= int32(line)<<3 | int32(k)
	}
	s.listLeaf(line)
}

// remove takes out a line, with the points that it alone covered. Its dot becomes a loan if it stays.
func (s *Set) remove(line board.Line) {
	s.release(line)
	s.idle = without(s.idle, line)
	last, place := s.lines[len(s.lines)-1], s.members[line].place
	s.lines[place], s.members[last].place = last, place
	s.lines, s.members[line].lone = s.lines[:len(s.lines)-1], 0
	for k, c := range s.cellsOf(line) {
		p := &s.points[c]
		p.coverers ^= int32(line)<<3 | int32(k)
		switch p.cover--; p.cover {
		case 0:
			if p.owner != none {
				s.release(p.owner)
			}
			s.repay(c)
			s.removeDot(c)
		case 1:
			other := board.Line(p.coverers >> 3)
			s.members[other].lone |= 1 << (p.coverers & 7)
			s.listLeaf(other)
		}
	}
	s.hold(line, none)
	s.unblock(line)
	s.countGaps(line, -s.shortOfLine)
}

// give makes an idle line add a dot that is on loan. The dot must have its time already.
func (s *Set) give(line board.Line, dot cell) {
	s.idle = without(s.idle, line)
	s.repay(dot)
	s.members[line].dot, s.points[dot].owner = dot, line
}

// release makes a line idle, and its dot a loan.
func (s *Set) release(line board.Line) {
	if m := &s.members[line]; m.dot != nowhere {
		s.idle = append(s.idle, line)
		s.lend(m.dot)
		s.points[m.dot].owner, m.dot = none, nowhere
	}
}

func (s *Set) hold(line, holder board.Line) {
	slots := s.holder[line : line+s.reach]
	for k := range slots {
		slots[k] = holder
	}
}

// without removes an item from a list that has it, most often at the end.
func without[T comparable](list []T, item T) []T {
	last := len(list) - 1
	i := last
	for list[i] != item {
		i--
	}
	list[i] = list[last]
	return list[:last]
}

// bit compiles without a branch, which here would often be mispredicted.
func bit(b bool) int {
	if b {
		return 1
	}
	return 0
}
