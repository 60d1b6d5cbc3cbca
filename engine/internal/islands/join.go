package islands

import (
	"slices"

	"kreski/certificates"
	"kreski/engine/internal/board"
	"kreski/engine/internal/enumerate"
	"kreski/model"
)

// Game plays the chosen game of each island in turn. Their grounds must be apart.
func (d *Division) Game(choose func(*Shape) []model.Move) model.Game {
	game := d.claim.EmptyGame()
	for _, island := range d.Islands {
		for _, move := range choose(island.Shape) {
			game.Moves = append(game.Moves, model.Move{Line: board.Image(move.Line, game.Variant, island.At), Dots: Images(move.Dots, island.At)})
		}
	}
	return game
}

// Frames are those of the certificate. Every shape that is not idle must have its tally.
func (d *Division) Frames() []certificates.Shape {
	frames := make([]certificates.Shape, len(d.Shapes))
	number := map[*Shape]int{}
	for i, shape := range d.Shapes {
		number[shape], frames[i] = i, certificates.Shape{Dots: shape.Claim.Start, Bound: len(shape.Best), Positions: shape.Positions()}
	}
	for _, island := range d.Islands {
		frame := &frames[number[island.Shape]]
		frame.Copies = append(frame.Copies, island.At)
	}
	return frames
}

// Positions is the number in the shape's tally, and 1 without one.
func (s *Shape) Positions() (positions int64) {
	if s.Tally == nil {
		return 1
	}
	for _, level := range s.Tally.Levels {
		positions += level.Positions
	}
	return positions
}

// Symmetries is the number of the start's symmetries.
func (d *Division) Symmetries() int { return len(d.symmetries) }

// Levels counts the positions of the whole start, which are every choice of one from
// each island. It returns nil if the counts could pass 64 bits.
func (d *Division) Levels() []enumerate.Level {
	const most = 1e18 // and so below 2^63 when counted once for each of 8 symmetries
	all := 1.0
	for _, island := range d.Islands {
		all *= float64(island.Positions())
	}
	if all > most {
		return nil
	}
	var levels []enumerate.Level
	for i, s := range d.symmetries {
		for depth, kept := range d.keptBy(s) {
			if i == 0 {
				levels = append(levels, enumerate.Level{Positions: kept.All, Final: kept.Final})
			}
			levels[depth].Fixed += kept.All
			levels[depth].FinalFixed += kept.Final
		}
	}
	return levels
}

// keptBy counts, by depth, the positions that a symmetry of the start keeps in place.
// It moves the islands round in cycles. In a cycle of n, one island's position settles
// the others', and must itself be kept by the symmetry done n times.
func (d *Division) keptBy(s certificates.Placement) []enumerate.Kept {
	product := []enumerate.Kept{{All: 1, Final: 1}}
	counted := map[int]bool{}
	for _, island := range d.Islands {
		n := 0
		for dot := island.dot(); island.Tally != nil && !counted[d.root(dot)]; dot = s.Apply(dot) {
			counted[d.root(dot)] = true
			n++
		}
		if n == 0 {
			continue
		}
		own := island.symmetryLike(s, n)
		next := make([]enumerate.Kept, len(product)+n*(len(island.Tally.Levels)-1))
		for depth, level := range island.Tally.Levels {
			kept := level.KeptBy(own)
			for before, others := range product {
				next[before+n*depth].All += others.All * kept.All
				next[before+n*depth].Final += others.Final * kept.Final
			}
		}
		product = next
	}
	return product
}

// symmetryLike numbers the symmetry of the shape that does to the island what s does
// when it is done n times. The island must then be back in its place.
func (i Island) symmetryLike(s certificates.Placement, n int) int {
	triangle := []model.Point{{}, {X: 1}, {Y: 1}}
	want := Images(triangle, i.At)
	for range n {
		want = Images(want, s)
	}
	return slices.IndexFunc(board.Keepers(i.Claim), func(own certificates.Placement) bool {
		return slices.Equal(Images(Images(triangle, own), i.At), want)
	})
}
