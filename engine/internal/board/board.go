// Package board is the fast form of a position, for searching and enumerating.
//
// Every possible line has one byte of state, in the slot of its first point. The
// lines through a point in one direction have consecutive slots, so adding a dot
// takes one addition to a 64-bit word in each direction, and drawing a line one more.
package board

import (
	"bytes"
	"encoding/binary"
	"math/bits"
)

// The fields of a slot's byte.
const (
	// The low three bits count the points of the line that have no dot.
	missingBits = 0x07
	// The next three count what forbids the line: drawn lines, and the edge or the region.
	blockUnit = 0x08
	costBits  = 0x3f
	// The top bit says that the slot's own point has a dot.
	dotBit = 0x80

	eachByte = 0x0101010101010101
)

// Line is the number of a line on a grid: the slot of its first point.
type Line int32

// Step is a line that was drawn, with the dots that it added.
type Step struct {
	Line Line
	Dots uint8 // bit k stands for the line's point k
}

// Added is the number of dots that the step added.
func (s Step) Added() int { return bits.OnesCount8(s.Dots) }

// Board is a position on a grid. It does not know the rack or the order of moves.
//
// Callers keep their own list of open lines: those that are free and lack one dot.
type Board struct {
	*Grid
	state   []byte
	cramped uint8

	last      Line   // the index of a line's last point
	dotFlags  uint64 // dotBit in each of a line's bytes
	dotDelta  uint64 // what a dot adds to the word that starts at the first line through it
	blockWord uint64 // what a line adds to the word that starts 4 slots before it
	blockTail byte   // and to the byte after that word
}

// NewBoard returns a board with the start on it.
func (g *Grid) NewBoard() *Board {
	v := g.claim.Variant
	n := v.Length()
	ones := uint64(eachByte) >> (64 - 8*n)
	b := &Board{
		Grid: g, state: bytes.Clone(g.start),
		last: Line(n - 1), dotFlags: ones * dotBit, dotDelta: dotBit<<(8*(n-1)) - ones,
	}
	overlap := n - 1
	if v.Touching() {
		overlap--
	}
	var block [9]byte
	for k := -overlap; k <= overlap; k++ {
		block[4+k] = blockUnit
	}
	b.blockWord, b.blockTail = binary.LittleEndian.Uint64(block[:]), block[8]
	return b
}

// Reset returns to the start.
func (b *Board) Reset() { copy(b.state, b.start) }

// ResetWith returns to the start, with a dot more on each of these slots' points, which must be empty there.
func (b *Board) ResetWith(dots []Line) {
	b.Reset()
	for _, slot := range dots {
		b.AddDot(slot)
	}
}

// AddDot puts a dot on a slot's point, which must be empty.
func (b *Board) AddDot(slot Line) { b.addDot(slot, nil) }

// CopyFrom takes the position of another board on the same grid.
func (b *Board) CopyFrom(other *Board) { copy(b.state, other.state) }

// Cramped reports whether this board has ever had a dot so near to the edge of the
// grid that a move may have been missed. Its games are legal all the same.
func (b *Board) Cramped() bool { return b.cramped != 0 }

// Cost is the number of dots that a free line lacks. For any other it is at least Forbidden.
func (b *Board) Cost(line Line) int { return int(b.state[line] & costBits) }

// Forbidden is the least Cost of a line that is drawn, overlaps one, or leaves the region.
const Forbidden = blockUnit

// Missing is the number of dots that a line lacks, whether or not it is free.
func (b *Board) Missing(line Line) int { return int(b.state[line] & missingBits) }

// HasDot reports whether a slot's point has a dot.
func (b *Board) HasDot(slot Line) bool { return b.state[slot]&dotBit != 0 }

// Draw draws a free line with the dots that it lacks, and appends to open the lines
// that those dots leave with one missing. It removes nothing from open.
func (b *Board) Draw(line Line, open []Line) (Step, []Line) {
	missing := ^binary.LittleEndian.Uint64(b.state[line:]) & b.dotFlags
	around := (*[9]byte)(b.state[line-4:])
	binary.LittleEndian.PutUint64(around[:], binary.LittleEndian.Uint64(around[:])+b.blockWord)
	around[8] += b.blockTail
	step := Step{Line: line}
	for ; missing != 0; missing &= missing - 1 {
		k := bits.TrailingZeros64(missing) >> 3 & 7
		step.Dots |= 1 << k
		open = b.addDot(line+Line(k), open)
	}
	return step, open
}

// Erase takes back a step. It need not be the last, if no later one uses its dots.
func (b *Board) Erase(step Step) {
	state, last, delta := b.state, b.last, -b.dotDelta
	around := (*[9]byte)(state[step.Line-4:])
	binary.LittleEndian.PutUint64(around[:], binary.LittleEndian.Uint64(around[:])-b.blockWord)
	around[8] -= b.blockTail
	for dots := step.Dots; dots != 0; dots &= dots - 1 {
		slots := &b.across[step.Line+Line(bits.TrailingZeros8(dots))]
		add(state, slots[0]-last, delta)
		add(state, slots[1]-last, delta)
		add(state, slots[2]-last, delta)
		add(state, slots[3]-last, delta)
	}
}

func (b *Board) addDot(slot Line, open []Line) []Line {
	state, last, delta := b.state, b.last, b.dotDelta
	slots := &b.across[slot]
	b.cramped |= b.rim[slot]
	// Bit 8k + 4 + d is set if the k-th line through the dot in direction d has just opened.
	flags := b.dotFlags
	found := costsOne(add(state, slots[0]-last, delta))&flags>>3 |
		costsOne(add(state, slots[1]-last, delta))&flags>>2 |
		costsOne(add(state, slots[2]-last, delta))&flags>>1 |
		costsOne(add(state, slots[3]-last, delta))&flags
	for ; found != 0; found &= found - 1 {
		bit := bits.TrailingZeros64(found)
		open = append(open, slots[bit&3]-last+Line(bit>>3))
	}
	return open
}

// add adds delta to the eight bytes from a slot, and returns them.
func add(state []byte, slot Line, delta uint64) uint64 {
	word := state[slot : slot+8 : slot+8]
	sum := binary.LittleEndian.Uint64(word) + delta
	binary.LittleEndian.PutUint64(word, sum)
	return sum
}

// costsOne sets the top bit of each byte of word whose cost is 1.
func costsOne(word uint64) uint64 {
	return dotBit*eachByte - (word&(costBits*eachByte) ^ eachByte)
}

// KeepStandard appends to list those of lines that are standard moves. The two may
// start at the same address.
func (b *Board) KeepStandard(list, lines []Line) []Line {
	state, n := b.state, len(list)
	if cap(list) < n+len(lines) {
		list = append(list, lines...)
	}
	list = list[:cap(list)]
	for _, line := range lines {
		list[n] = line
		n += int((uint32(state[line]&costBits^1) - 1) >> 31) // a branch here is mispredicted too often
	}
	return list[:n]
}

// TakeRandom removes lines from open at random until it meets a standard move, and
// returns that. Every move listed is equally likely. Lines that are no longer
// playable are thus dropped as they are met, which is faster than keeping up with them.
func (b *Board) TakeRandom(open []Line, random *Random) (line Line, rest []Line, ok bool) {
	for last := len(open) - 1; last >= 0; last-- {
		i := random.Below(last + 1)
		line, open[i] = open[i], open[last]
		if b.state[line]&costBits == 1 {
			return line, open[:last], true
		}
	}
	return 0, open[:0], false
}

// Scan appends every free line that lacks from least to most dots.
func (b *Board) Scan(list []Line, least, most int) []Line {
	for cost := least; cost <= most; cost++ {
		for _, want := range [...]byte{byte(cost), byte(cost) | dotBit} {
			for from := 0; ; from++ {
				i := bytes.IndexByte(b.state[from:], want)
				if i < 0 {
					break
				}
				from += i
				list = append(list, Line(from))
			}
		}
	}
	return list
}

// Count is the number of free lines that lack that many dots.
func (b *Board) Count(missing int) int {
	return bytes.Count(b.state, []byte{byte(missing)}) + bytes.Count(b.state, []byte{byte(missing) | dotBit})
}
