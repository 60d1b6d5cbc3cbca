package drift

import "kreski/engine/internal/board"

// gapMargin is the room at each end of the counts, for the neighbours of the outermost lines.
const gapMargin = 16

// gaps counts, for every line, the lines of the set that are before or after it in its own
// direction, with a gap too short for another.
type gaps struct {
	beside []byte // by line, plus gapMargin
	// shortOfLine has the low bit set in a byte for each length of such a gap.
	shortOfLine uint64
}

func newGaps(lines int, reach board.Line) gaps {
	return gaps{make([]byte, lines+2*gapMargin), eachByte >> (64 - 8*(reach-1))}
}

// countGaps adds shortOfLine for a line that comes, and its negative for one that goes.
func (s *Set) countGaps(line board.Line, change uint64) {
	for _, first := range [...]board.Line{line + gapMargin - 2*s.reach + 1, line + gapMargin + s.reach + 1} {
		store(s.beside, first, load(s.beside, first)+change)
	}
}

func (s *Set) gapsBeside(line board.Line) energy { return energy(s.beside[line+gapMargin]) }
