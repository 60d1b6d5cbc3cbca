package drift

import (
	"slices"

	"kreski/engine/internal/board"
)

// barred is the size of orbit 0, the points that no start may have. It is beyond any allowance.
const barred = 1 << 24

// orbits hold the loans of a standard game near a start that is made of whole orbits. The misfit
// is the fewest dots to add or take away to make them one, and the climate's Strain is its price.
type orbits struct {
	// orbit is by cell, and nil if any start will do.
	orbit []int32
	// size and lent, which counts the loans, are by orbit.
	size, lent []int32
	// whole is the size of all the orbits that have a loan.
	whole  int
	misfit energy

	// proposed are changes to lent that are being weighed.
	proposed []proposal
}

type proposal struct {
	dot cell
	by  int32
}

// SetOrbits lists the orbits by the horizontal slots of their points. The set must be empty.
func (s *Set) SetOrbits(list [][]board.Line) {
	s.orbits = orbits{orbit: make([]int32, len(s.cells)), size: []int32{barred}, lent: make([]int32, len(list)+1)}
	for _, slots := range list {
		for _, slot := range slots {
			s.orbit[slot] = int32(len(s.size))
		}
		s.size = append(s.size, int32(len(slots)))
	}
}

// Debt is the dots beyond so many in the least start that has all the loans, and the loans that no start has.
func (s *Set) Debt(allowance int) int {
	if s.orbit == nil {
		return max(len(s.loans)-allowance, 0)
	}
	return max(s.whole%barred-allowance, 0) + int(s.lent[0])
}

func (s *Set) lend(dot cell) {
	if s.loans = append(s.loans, dot); s.orbit != nil {
		s.tally(dot, 1)
	}
}

func (s *Set) repay(dot cell) {
	if s.loans = without(s.loans, dot); s.orbit != nil {
		s.tally(dot, -1)
	}
}

// tally counts a loan that comes or goes.
func (o *orbits) tally(dot cell, by int32) {
	i := o.orbit[dot]
	size, before, after := o.size[i], o.lent[i], o.lent[i]+by
	o.lent[i] = after
	o.whole += int(size) * (bit(after > 0) - bit(before > 0))
	o.misfit += energy(min(after, size-after) - min(before, size-before))
}

func (o *orbits) propose(dot cell, by int32) {
	o.proposed = append(o.proposed, proposal{dot, by})
	o.tally(dot, by)
}

// bears reports whether luck pays for what was proposed, and forgets that.
func (s *Set) bears(luck energy) bool {
	misfit, loans := s.misfit, energy(len(s.loans)-s.allowance)
	for _, p := range s.proposed {
		s.tally(p.dot, -p.by)
		loans += energy(p.by)
	}
	s.proposed = s.proposed[:0]
	// The spring's share of the change in loans has been paid, at the old misfit.
	return (misfit-s.misfit)*(s.strain+s.spring*s.burden*(32*loans+s.burden*(misfit+s.misfit))>>8) <= luck
}

// proposeSwap proposes the loans that there are once line is in for gone, before it adds a dot.
func (s *Set) proposeSwap(gone, line board.Line) {
	if gone != none {
		s.propose(s.members[gone].dot, 1)
		for lone := s.members[gone].lone; lone != 0; lone &= lone - 1 {
			if c := s.cells[gone+lowest(lone)]; line == none || !slices.Contains(s.cellsOf(line), c) {
				s.propose(c, -1)
			}
		}
	}
	if line != none {
		for fresh := s.fresh(line); fresh != 0; fresh &= fresh - 1 {
			s.propose(s.cells[line+lowest(fresh)], 1)
		}
	}
}

// bearsSwap reports whether luck pays for the misfit if line comes in for gone, and adds that dot.
func (s *Set) bearsSwap(gone, line board.Line, dot cell, luck energy) bool {
	if s.orbit == nil {
		return true
	}
	if s.proposeSwap(gone, line); line != none {
		s.propose(dot, -1)
	}
	return s.bears(luck)
}

// bearsOrder is bearsSwap for the new order that unwind has found.
func (s *Set) bearsOrder(gone, line board.Line, luck energy) bool {
	if s.orbit == nil {
		return true
	}
	s.proposeSwap(gone, line)
	for _, m := range s.taken {
		if m.line == line {
			s.propose(m.dot, -1)
		} else if old := s.members[m.line].dot; old != m.dot {
			s.propose(old, 1)
			s.propose(m.dot, -1)
		}
	}
	return s.bears(luck)
}

// bearsTrade reports whether luck pays for the misfit if a line adds a loan in place of its own dot.
func (s *Set) bearsTrade(line board.Line, loan cell) bool {
	if s.orbit == nil {
		return true
	}
	s.propose(s.members[line].dot, 1)
	s.propose(loan, -1)
	return s.bears(s.luck())
}

// settled reports whether a dot is a loan whose orbit would fit worse without it.
func (s *Set) settled(dot cell) bool {
	if s.orbit == nil || s.points[dot].owner != none {
		return false
	}
	i := s.orbit[dot]
	return 2*s.lent[i] > s.size[i]+1
}
