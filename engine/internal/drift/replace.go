package drift

import (
	"math/bits"

	"kreski/engine/internal/board"
)

// replace takes out gone and puts in line, if that costs no more than luck and the lines
// can still be played. Either may be none. If neither is, they overlap.
func (s *Set) replace(gone, line board.Line, luck energy) bool {
	var fresh, lost uint8
	if gone != none {
		lost = s.members[gone].lone
		luck -= s.line
		if line != none {
			// The new line keeps the points that the two share.
			lost &^= uint8((uint(1)<<s.length - 1) << (line - gone + 8) >> 8)
		} else if len(s.lines) == 1 {
			return false
		}
		luck += s.tension*energy(s.runs(gone, lost)) + s.gap*s.gapsBeside(gone)
	}
	if line != none {
		fresh = s.fresh(line)
		luck += s.line - s.tension*energy(s.runs(line, fresh)) - s.gap*s.gapsBeside(line)
	}
	if s.bonus {
		return s.replaceBonus(gone, line, fresh, lost, luck+s.pull*energy(s.favoured[line]-s.favoured[gone]))
	}
	// A change seldom lessens the misfit by more than one.
	if luck -= s.lending(bits.OnesCount8(fresh) - bits.OnesCount8(lost) + bit(gone != none) - bit(line != none)); luck < -s.strain {
		return false
	}
	if line == none {
		if !s.bearsSwap(gone, none, nowhere, luck) {
			return false
		}
		s.remove(gone)
		return true
	} else if fresh == 0 {
		return s.fitIn(gone, line, luck)
	}
	for ; fresh != 0; fresh &= fresh - 1 {
		if dot := s.cells[line+lowest(fresh)]; s.bearsSwap(gone, line, dot, luck) {
			s.swap(gone, line)
			s.playLast(line, dot)
			return true
		}
	}
	return false
}

// fitIn is replace for a standard line that has all its dots. It adds one that is on loan,
// or that of the line that goes.
func (s *Set) fitIn(gone, line board.Line, luck energy) bool {
	cells, dot := s.cellsOf(line), nowhere
	first := s.random.Below(len(cells))
	for k := range cells {
		c := cells[first+k-len(cells)*bit(first+k >= len(cells))]
		if p := &s.points[c]; p.cover < given && (p.owner == none || p.owner == gone) && s.bearsSwap(gone, line, c, luck) && s.schedule(line, c, gone) {
			dot = c
			break
		}
	}
	if dot == nowhere && s.reorder(gone, line, luck) {
		return true
	}
	if dot == nowhere && gone == none {
		// The line can only add a dot instead of another line.
		dot = cells[first]
		if gone = s.points[dot].owner; gone == none || !s.bearsSwap(gone, line, dot, max(luck, 0)) || !s.schedule(line, dot, gone) {
			return false
		}
	}
	if dot == nowhere {
		return false
	}
	s.swap(gone, line)
	s.give(line, dot)
	return true
}

func (s *Set) swap(gone, line board.Line) {
	if line != none {
		s.add(line) // first, so that the points of both stay as they are
	}
	if gone != none {
		s.remove(gone)
	}
	if gone != none && line != none {
		s.hold(line, line)
	}
}

// replaceBonus is replace when any idle line can add a dot that is needed. Fresh dots
// are no trouble, since only the new line needs them. The dot of the line that goes
// wants an heir that can be played in time.
func (s *Set) replaceBonus(gone, line board.Line, fresh, lost uint8, luck energy) bool {
	// hands are the lines that will be free to add a dot, and loans the change in those.
	hands, loans := len(s.idle)+bit(line != none), 0
	orphan, heir := nowhere, none
	if gone != none {
		orphan = s.members[gone].dot
		hands -= bit(orphan == nowhere)
		for ; lost != 0; lost &= lost - 1 {
			switch owner := s.points[s.cells[gone+lowest(lost)]].owner; owner {
			case none:
				loans--
			case gone:
				orphan = nowhere
			default:
				hands, heir = hands+1, owner
			}
		}
	}
	paid := min(hands, bits.OnesCount8(fresh))
	hands, loans = hands-paid, loans+bits.OnesCount8(fresh)-paid
	affords := func(loans, hands int) bool { return s.lending(loans)-s.saving*energy(hands-len(s.idle)) <= luck }
	switch {
	case orphan == nowhere || hands == 0:
		heir = none
	case !affords(loans, hands-1):
		return false
	case fresh == 0:
		heir = s.findHeir(orphan, gone, line, heir)
	default:
		heir = s.findHeir(orphan, gone, none, heir)
	}
	if heir == none && !affords(loans+bit(orphan != nowhere), hands) {
		return orphan != nowhere && hands > 0 && len(s.loans) == 0 && loans == 0 && s.reorderBonus(gone, line)
	}
	s.swap(gone, line)
	if heir != none {
		s.give(heir, orphan)
	}
	if fresh != 0 {
		// The new line needs them all, so it is the last to get its dot.
		for rest := fresh & (fresh - 1); rest != 0 && len(s.idle) > 1; rest &= rest - 1 {
			s.playLast(s.idle[bit(s.idle[0] == line)], s.cells[line+lowest(rest)])
		}
		s.playLast(line, s.cells[line+lowest(fresh)])
	}
	return true
}

// findHeir schedules one of two lines, or an idle one, to add the dot of a line that goes.
func (s *Set) findHeir(dot cell, gone, first, second board.Line) board.Line {
	third := none
	if len(s.idle) > 0 {
		third = s.idle[s.random.Below(len(s.idle))]
	}
	for _, heir := range [...]board.Line{first, second, third} {
		if heir != none && s.schedule(heir, dot, gone) {
			return heir
		}
	}
	return none
}

// lowest is the index of the first of some points of a line.
func lowest(points uint8) board.Line { return board.Line(bits.TrailingZeros8(points)) }
