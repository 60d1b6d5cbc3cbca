package check

import (
	"math"

	"kreski/certificates"
	"kreski/model"
)

// The states of one track, after each of its points.
const (
	noDotYet  = iota // Z in docs/proof.md
	noDot            // O: none here, but one earlier
	freeDot          // F: a line may start here
	secondDot        // of a line
	thirdDot
	fourthDot
	fifthDot // in 5D, where no line may start at another's end
	trackStates
)

// A stripMove takes both tracks one step. Bit t of each set stands for track t.
type stripMove struct {
	to    uint8 // the new pair of states
	dots  uint8 // the new points that are dots
	lines uint8 // the tracks on which a line has just begun
}

// stripMoves lists the moves from each pair of states, A's*trackStates + B's.
type stripMoves [trackStates * trackStates][]stripMove

func newStripMoves(v model.Variant) *stripMoves {
	next := [trackStates][]uint8{
		noDotYet:  {noDotYet, freeDot},
		noDot:     {noDot, freeDot},
		freeDot:   {noDot, freeDot, secondDot},
		secondDot: {thirdDot},
		thirdDot:  {fourthDot},
		fourthDot: {freeDot},
	}
	if !v.Touching() {
		next[fourthDot], next[fifthDot] = []uint8{fifthDot}, []uint8{noDot, freeDot}
	}
	var moves stripMoves
	for from := range moves {
		for _, a := range next[from/trackStates] {
			for _, b := range next[from%trackStates] {
				move := stripMove{a*trackStates + b, trackSet(a >= freeDot, b >= freeDot), trackSet(a == secondDot, b == secondDot)}
				moves[from] = append(moves[from], move)
			}
		}
	}
	return &moves
}

func trackSet(a, b bool) (set uint8) {
	if a {
		set |= 1
	}
	if b {
		set |= 2
	}
	return set
}

// unreachable marks a state that no path leads to. Nothing is ever added to it.
const unreachable = math.MinInt64

// bound is the most lines that a drawing of the case can have, by the loaded shares.
//
// Each drawing traces one path along each strip, and these earn every share of
// every feature that it has. So S*lines <= lambda*B + the sum of the longest paths,
// and a strip without a path leaves no drawing. A share is below 2^35 in size and
// there are fewer than 2^22, so nothing overflows.
func (m *stripModel) bound(c *stripCase, moves *stripMoves, leaf certificates.Leaf, budget int) int64 {
	total := int64(leaf.Lambda) * int64(budget)
	for i := range m.strips {
		longest := m.longestPath(c, moves, &m.strips[i])
		if longest == unreachable {
			return 0
		}
		total += longest
	}
	return max(total, 0) / int64(leaf.Scale)
}

func (m *stripModel) longestPath(c *stripCase, moves *stripMoves, s *strip) int64 {
	var none [len(moves)]int64
	for state := range none {
		none[state] = unreachable
	}
	best := none
	best[noDotYet*trackStates+noDotYet] = 0
	for i := range s.steps {
		step, next := &s.steps[i], none
		a, b := c.at(step.points[0]), c.at(step.points[1])
		mustNot, must := trackSet(a&banned != 0, b&banned != 0), trackSet(a&present != 0, b&present != 0)
		forDots, forLines := m.earnings(step)
		for from, sofar := range best {
			if sofar == unreachable {
				continue
			}
			earned := &forDots[trackSet(from/trackStates >= freeDot, from%trackStates >= freeDot)]
			for _, move := range moves[from] {
				if move.dots&mustNot == 0 && move.dots&must == must {
					next[move.to] = max(next[move.to], sofar+earned[move.dots]+forLines[move.lines])
				}
			}
		}
		best = next
	}
	// The last step is outside the box, so neither track ends on a dot.
	longest := int64(unreachable)
	for _, a := range [...]int{noDotYet, noDot} {
		for _, b := range [...]int{noDotYet, noDot} {
			sofar, empty := best[a*trackStates+b], trackSet(a == noDotYet, b == noDotYet)
			if sofar != unreachable && mayBeEmpty(c, s, empty) {
				longest = max(longest, sofar+bySet(m.value(s.empty[0]), m.value(s.empty[1]))[empty])
			}
		}
	}
	return longest
}

// mayBeEmpty reports whether a connected drawing can leave these tracks of a strip
// without a dot. A king's step cannot jump a row, a column, or two adjacent diagonals.
func mayBeEmpty(c *stripCase, s *strip, empty uint8) bool {
	pinned := trackSet(c.pinned(s.direction, s.track), c.pinned(s.direction, s.track+1))
	return empty&pinned == 0 || s.direction >= model.Falling && empty != 3
}

// earnings gives what a step earns by the dots before and after it, and by the lines begun.
func (m *stripModel) earnings(step *stripStep) (forDots [4][4]int64, forLines [4]int64) {
	var v [numSlots]int64
	for slot, s := range step.shares {
		v[slot] = m.value(s)
	}
	dots := bySet(v[dotA], v[dotA+1])
	dots[1] += v[rung]
	dots[2] += v[rung]
	// A pair is earned when its two points differ: after a dot, by the tracks that have none.
	fromA, fromB := bySet(v[alongA], v[crossA]), bySet(v[crossA+1], v[alongA+1])
	for now, own := range dots {
		lacking := 3 - now
		forDots[0][now] = own + fromA[now] + fromB[now]
		forDots[1][now] = own + fromA[lacking] + fromB[now]
		forDots[2][now] = own + fromA[now] + fromB[lacking]
		forDots[3][now] = own + fromA[lacking] + fromB[lacking]
	}
	forDots[1][2] += v[pinchA] // only A had a dot, and only B has one
	forDots[2][1] += v[pinchA+1]
	return forDots, bySet(v[lineA], v[lineA+1])
}

// bySet adds up a for track A and b for track B, for each set of tracks.
func bySet(a, b int64) [4]int64 { return [4]int64{0, a, b, a + b} }
