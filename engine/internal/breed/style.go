package breed

import (
	"math"
	"math/bits"

	"kreski/engine/internal/board"
)

// A style says which games a round takes for promising. No one style is best: those
// that value what a game leaves open find its next extension, but from the start
// they prefer short games.
type style struct {
	// These are in eighths of a line. A game loses perTrack for each row, column and
	// diagonal that its new dots span, since compact games have more dots to spare.
	// It gains perNear for each free line that lacks two dots.
	perTrack, perNear int
	// byDots gives every set of dots a niche of its own, and not only every outline.
	byDots bool
}

// styles are taken at random, but only the first suits a round from the start.
var styles = []style{
	{perTrack: 8},
	{perTrack: 8, perNear: 2},
	{perTrack: 12, perNear: 4, byDots: true},
	{perTrack: 8, perNear: 3},
	{perTrack: 8, perNear: 2, byDots: true},
}

// judge returns the niche and the merit of the game on a board. The niche is a hash
// of the outline of the new dots: their least octagon.
func (s style) judge(b *board.Board, game []board.Step) (niche uint64, merit int) {
	const least = math.MinInt32
	east, west, south, north := least, least, least, least
	southEast, northWest, northEast, southWest := least, least, least, least
	for _, step := range game {
		for dots := step.Dots; dots != 0; dots &= dots - 1 {
			x, y := b.Place(step.Line + board.Line(bits.TrailingZeros8(dots)))
			east, west, south, north = max(east, x), max(west, -x), max(south, y), max(north, -y)
			southEast, northWest = max(southEast, x+y), max(northWest, -x-y)
			northEast, southWest = max(northEast, x-y), max(southWest, y-x)
			if s.byDots {
				niche += mix(uint64(y<<16 + x))
			}
		}
	}
	eighths := 8 * len(game)
	if east != least {
		for _, side := range [...]int{east, west, south, north, southEast, northWest, northEast, southWest} {
			niche = mix(niche + uint64(side))
			eighths -= s.perTrack * side
		}
	}
	if s.perNear != 0 {
		eighths += s.perNear * b.Count(2)
	}
	return niche, eighths >> 3
}

func mix(x uint64) uint64 {
	x *= 0x9e3779b97f4a7c15
	return (x ^ x>>29) * 0xbf58476d1ce4e5b9
}
