package drift

import (
	"math/bits"

	"kreski/engine/internal/board"
)

// The tries of each kind in a sweep.
const (
	rimTries    = 48
	slides      = 24
	erasers     = 2
	draws       = 2
	trades      = 3
	employments = 4
)

// Sweep tries changes, and calls changed after each that may have added a line or repaid a loan. The set must
// not be empty, and never becomes so.
func (s *Set) Sweep(changed func()) {
	for range rimTries {
		r := s.random.Next()
		near := len(s.near)
		if len(s.idle) == 0 {
			near /= 8
		}
		made := false
		switch i, luck := int(r>>40*uint64(len(s.open)+len(s.leaves)+len(s.idle)+near)>>24), luck(uint32(r>>8)); {
		case i < len(s.open):
			made = s.tryListed(&s.open, i, 1, inOpen, luck)
		case i < len(s.open)+len(s.leaves):
			made = s.tryLeaf(i-len(s.open), luck)
		case i < len(s.open)+len(s.leaves)+len(s.idle):
			s.replace(s.idle[i-len(s.open)-len(s.leaves)], none, luck)
		case len(s.near) > 0:
			made = s.tryListed(&s.near, s.random.Below(len(s.near)), 2, inNear, luck)
		}
		if made {
			changed()
		}
	}
	for range slides {
		r := s.random.Next()
		gone := s.lines[r>>44*uint64(len(s.lines))>>20]
		by := board.Line(slideBy[r>>41&7])
		if r>>40&1 != 0 {
			by = -by
		}
		line := gone + by
		if s.costs[line]&(costBits&^missingBits) == blockUnit && by < s.reach && -by < s.reach && s.replace(gone, line, luck(uint32(r>>8))) {
			changed()
		}
	}
	for range erasers {
		if s.replace(s.anyLine(), none, s.luck()) {
			changed()
		}
	}
	for range draws {
		slot := s.across[s.anyLine()+board.Line(s.random.Below(int(s.length)))][s.random.Below(4)]
		if line := slot - board.Line(s.random.Below(int(s.length))); s.costs[line]&costBits < blockUnit && s.replace(none, line, s.luck()) {
			changed()
		}
	}
	for range trades {
		if len(s.loans) > 0 {
			s.trade(s.loans[s.random.Below(len(s.loans))])
		}
	}
	for range employments {
		if len(s.idle) > 0 && s.employ(s.idle[s.random.Below(len(s.idle))]) {
			changed()
		}
	}
}

var slideBy = [8]int8{1, 1, 1, 1, 2, 2, 3, 4}

func (s *Set) luck() energy        { return luck(uint32(s.random.Next() >> 32)) }
func (s *Set) anyLine() board.Line { return s.lines[s.random.Below(len(s.lines))] }

func drop(list []board.Line, i int) []board.Line {
	list[i] = list[len(list)-1]
	return list[:len(list)-1]
}

func (s *Set) tryListed(list *[]board.Line, i int, most, flag byte, luck energy) bool {
	line := (*list)[i]
	if s.costs[line]&costBits > most {
		*list, s.costs[line] = drop(*list, i), s.costs[line]&^flag
		return false
	}
	return s.replace(none, line, luck)
}

func (s *Set) tryLeaf(i int, luck energy) bool {
	line := s.leaves[i]
	if m := &s.members[line]; m.lone == 0 {
		s.leaves, m.leaf = drop(s.leaves, i), false
		return false
	}
	return s.replace(line, none, luck)
}

// trade lets a line through a loan add that dot, in the place of its own.
func (s *Set) trade(loan cell) {
	r := s.random.Below(8)
	line := s.holder[s.across[loan][r&3]-board.Line(r>>2)*(s.length-s.reach)]
	if s.bonus {
		if other := s.anyLine(); s.saves(other) {
			line = other
		}
	}
	if line != none && s.schedule(line, loan, line) {
		s.release(line)
		s.give(line, loan)
	}
}

// saves reports whether a line's dot is not on it.
func (s *Set) saves(line board.Line) bool { return s.indexIn(line, s.members[line].dot) < 0 }

func (s *Set) indexIn(line board.Line, c cell) int {
	for k, other := range s.cellsOf(line) {
		if other == c {
			return k
		}
	}
	return -1
}

// employ lets an idle line repay a loan, or take another's dot.
func (s *Set) employ(line board.Line) bool {
	var dot cell
	switch r := s.random.Below(4); {
	case r < 2 && len(s.loans) > 0:
		dot = s.loans[s.random.Below(len(s.loans))]
	case r&1 == 0:
		dot = s.cellsOf(line)[s.random.Below(int(s.length))]
	default:
		for range 16 {
			if other := s.anyLine(); s.saves(other) {
				dot = s.members[other].dot
				break
			}
		}
	}
	p := &s.points[dot]
	owner := p.owner
	if dot == nowhere || p.cover >= given || !s.schedule(line, dot, owner) {
		return false
	}
	if owner != none {
		s.release(owner)
	}
	s.give(line, dot)
	return owner == none
}

func lowest(points uint8) board.Line { return board.Line(bits.TrailingZeros8(points)) }
