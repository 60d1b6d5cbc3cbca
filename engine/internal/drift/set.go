// Package drift anneals a standard game one line at a time, anywhere in the game.
//
// Taking an early line out of a game would take most later ones with it. Here its dot
// stays instead, as a loan: a dot that no line adds and that the start lacks. Loans
// have a price, and a set of lines without any is a game again.
package drift

import (
	"encoding/binary"
	"math/bits"

	"kreski/engine/internal/board"
	"kreski/model"
)

// The flags of a slot. The first three describe its point, unless the start has a dot there.
const (
	empty = 1 << iota // no line covers the point
	lone              // one line covers it
	loan              // a line covers it, and none adds it
	wall              // the slot's line can never be drawn

	eachByte = 0x0101010101010101
)

// none is no line: a grid's first slots are padding.
const none board.Line = 0

// cell names a point by its horizontal slot.
type cell int32

type point struct {
	// owner is the line that adds the point's dot. Owners can be played in order of time.
	owner board.Line
	time  int64
	cover int32
	given bool
	// seen is the last stamp under which the point was visited.
	seen uint64
}

// Set is a set of lines that do not overlap, and that can be played in some order
// from a position and the loans. Each line adds one dot.
type Set struct {
	across [][model.Directions]board.Line
	// length is a line's points, and reach how many of their slots it keeps from other lines.
	length, reach board.Line
	// ones has the low bit set in each of a line's bytes.
	ones uint64
	// left is like ones, for the points that a line leaves when it slides by the index, modulo 16.
	left [16]uint64

	lines []board.Line
	loans int

	flags  []byte       // by slot
	holder []board.Line // by slot
	dot    []cell       // by line
	place  []int32      // by line: its index in lines
	points []point      // by cell

	random board.Random
	climate
	reordering
}

// New returns an empty set of lines, to be played from the position on the board.
func New(position *board.Board, seed uint64) *Set {
	size, length := position.Size(), board.Line(position.Length())
	s := &Set{
		across: position.Across(), length: length, reach: length, ones: eachByte >> (64 - 8*length), random: board.Random(seed),
		flags: make([]byte, size), holder: make([]board.Line, size), dot: make([]cell, size), place: make([]int32, size), points: make([]point, size),
	}
	if position.Touching() {
		s.reach--
	}
	for by := range length {
		s.left[by], s.left[-by&15] = s.ones&^(s.ones<<(8*by)), s.ones&^(s.ones>>(8*by))
	}
	for slot := range board.Line(size) {
		if position.HasDot(slot) {
			s.points[s.cellOf(slot)].given = true
		} else {
			s.flags[slot] = empty
		}
		if position.Cost(slot) >= board.Forbidden {
			s.flags[slot] |= wall
		}
	}
	return s
}

// Load replaces the set by steps that add one dot each. Any other dot that they need is a loan.
func (s *Set) Load(steps []board.Step) {
	for len(s.lines) > 0 {
		s.remove(s.lines[0])
	}
	for i, step := range steps {
		dot := s.cellOf(step.Line + board.Line(bits.TrailingZeros8(step.Dots)))
		s.add(step.Line, dot)
		s.points[dot].time = int64(i) * spacing
	}
}

// Lines is the number of lines.
func (s *Set) Lines() int { return len(s.lines) }

// Loans is the number of dots that the lines need, beyond the position's and their own.
func (s *Set) Loans() int { return s.loans }

func (s *Set) cellOf(slot board.Line) cell { return cell(s.across[slot][model.Horizontal]) }

// word holds the flags of a line's points in its low bytes.
func (s *Set) word(line board.Line) uint64 {
	return binary.LittleEndian.Uint64(s.flags[line : line+8 : line+8])
}

// count adds up the bytes of a word.
func count(word uint64) int { return int(word * eachByte >> 56) }

func (s *Set) add(line board.Line, dot cell) {
	s.place[line], s.lines = int32(len(s.lines)), append(s.lines, line)
	s.dot[line] = dot
	s.mark(line, line, 1)
}

func (s *Set) remove(line board.Line) {
	last := s.lines[len(s.lines)-1]
	s.lines[s.place[line]], s.place[last] = last, s.place[line]
	s.lines = s.lines[:len(s.lines)-1]
	s.mark(line, none, -1)
}

// mark gives a line's dot and slots to the holder, and changes the cover of its points.
func (s *Set) mark(line, holder board.Line, change int32) {
	s.points[s.dot[line]].owner = holder
	for k := range s.reach {
		s.holder[line+k] = holder
	}
	for k := range s.length {
		slots := &s.across[line+k]
		p := &s.points[slots[model.Horizontal]]
		if p.given {
			continue
		}
		p.cover += change
		now := byte(bit(p.cover == 0)*empty | bit(p.cover == 1)*lone | bit(p.cover > 0)&bit(p.owner == none)*loan)
		was := s.flags[line+k] &^ wall
		s.loans += int(now/loan) - int(was/loan)
		for _, slot := range slots {
			s.flags[slot] ^= now ^ was
		}
	}
}

// bit compiles without a branch, which here would often be mispredicted.
func bit(b bool) int {
	if b {
		return 1
	}
	return 0
}
