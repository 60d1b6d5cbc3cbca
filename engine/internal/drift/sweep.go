package drift

import (
	"math/bits"

	"kreski/engine/internal/board"
)

// A sweep tries to draw so many lines, and to rub so many out. In this ratio, a line
// on the rim is about as often tried one way as the other.
const (
	drawsPerSweep   = 56
	erasersPerSweep = 8
)

// proposal is a line to draw, which is accepted if its luck is below its odds.
type proposal struct {
	line board.Line
	luck uint32
}

// Sweep tries 64 changes, and calls changed after each that it makes. The set must
// not be empty, and never becomes so.
//
// Nearly all changes are refused, so they are weeded out together and without branches.
func (s *Set) Sweep(changed func()) {
	var room [drawsPerSweep]proposal
	proposals, stale := s.sift(s.propose(&room)), false
	for i, p := range proposals {
		if (!stale || len(s.sift(proposals[i:i+1])) > 0) && s.draw(p.line) {
			stale = true
			changed()
		}
	}
	for range erasersPerSweep {
		line := s.lines[s.random.Below(len(s.lines))]
		// The line's dot becomes a loan, and the points that it alone covered go.
		odds := s.oddsNow()[kind(-1, 1-count(s.word(line)/lone&s.ones))]
		if uint32(s.random.Below(certain)) < odds && len(s.lines) > 1 {
			s.remove(line)
			changed()
		}
	}
}

// propose picks lines through points of the set. It keeps those that overlap at most
// one other, and the set's own lines if they pass through a loan.
func (s *Set) propose(room *[drawsPerSweep]proposal) []proposal {
	random, lines, across, holder := s.random, s.lines, s.across, s.holder
	length, far, kept := uint64(s.length), s.reach-1, 0
	for range drawsPerSweep {
		r := random.Next()
		near := lines[r>>44*uint64(len(lines))>>20]
		line := across[near+board.Line(r>>36&255*length>>8)][r>>26&3] - board.Line(r>>28&255*length>>8)
		first, last := holder[line], holder[line+far]
		room[kept] = proposal{line, uint32(r * 0x9e3779b97f4a7c15 >> 40)}
		kept += bit(first == none) | bit(last == none) | bit(first == line)&bit(s.word(line)&(s.ones*loan) != 0)
	}
	s.random = random
	return room[:kept]
}

// sift keeps the proposals that the climate accepts. A line that overlaps another takes its place.
func (s *Set) sift(proposals []proposal) []proposal {
	odds, kept := s.oddsNow(), 0
	for _, p := range proposals {
		rival, word := max(s.holder[p.line], s.holder[p.line+s.reach-1]), s.word(p.line)
		lines := bit(rival == none)
		points := count(word&(s.ones*empty)) - count(s.word(rival)/lone&s.left[(p.line-rival)&15])
		proposals[kept] = p
		kept += bit(p.luck < odds[kind(lines, points-lines)]) &^ bit(word&wall != 0)
	}
	return proposals[:kept]
}

// draw puts a line in the set, in the place of any that it overlaps, if it can find
// the line a dot to add. A line that is in the set trades its dot for a loan.
func (s *Set) draw(line board.Line) bool {
	first, last := s.holder[line], s.holder[line+s.reach-1]
	if first != none && last != none && first != last {
		return false
	}
	gone, word := max(first, last), s.word(line)
	// choices has a bit in the byte of each point that the line may add.
	choices := word / loan & s.ones
	switch fresh := word & (s.ones * empty); {
	case fresh != 0:
		choices = fresh
	case gone == none && choices == 0:
		// Every dot is there, so the line can only add one instead of another line.
		k := board.Line(s.random.Below(int(s.length)))
		if gone = s.points[s.cellOf(line+k)].owner; gone != none {
			choices = 1 << (8 * k)
		}
	case gone != none && gone != line:
		if k, ok := s.indexIn(line, s.dot[gone]); ok {
			choices |= 1 << (8 * k)
		}
	}
	for choices != 0 {
		rest := choices
		for range s.random.Below(count(choices)) {
			rest &= rest - 1
		}
		choices ^= rest & -rest
		if dot := s.cellOf(line + board.Line(bits.TrailingZeros64(rest)/8)); s.schedule(line, dot, gone) {
			if gone != none {
				s.remove(gone)
			}
			s.add(line, dot)
			return true
		}
	}
	return false
}
