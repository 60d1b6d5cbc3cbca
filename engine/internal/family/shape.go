package family

import (
	"math"

	"kreski/certificates"
	"kreski/engine/internal/board"
	"kreski/model"
)

const (
	// Shapes lie on a torus of this side, which only a huge game wraps around.
	side  = 64
	spots = side * side * uint(model.Directions)
	// leeway is how far apart the middles of two games of a family may be, each way.
	leeway = 3
)

// shape is a game's lines, as spots counted from its middle.
type shape []uint16

func spot(p model.Point, d model.Direction) uint {
	return (uint(p.Y*side+p.X)*uint(model.Directions) + uint(d)) % spots
}

// shapeOf takes no more lines than a byte can count.
func shapeOf(grid *board.Grid, game []board.Step, turn model.Symmetry) shape {
	lines := make([]model.Line, min(len(game), math.MaxUint8))
	var sum model.Point
	for i := range lines {
		lines[i] = board.Image(grid.Plane(game[i].Line), grid.Variant(), certificates.Placement{Symmetry: turn})
		sum = sum.Add(lines[i].From.Sub(lines[0].From))
	}
	s := make(shape, len(lines))
	for i, line := range lines {
		middle := lines[0].From.Add(model.Point{X: sum.X / len(lines), Y: sum.Y / len(lines)})
		s[i] = uint16(spot(line.From.Sub(middle), line.Dir))
	}
	return s
}

// stencil holds the eight images of one game. A spot has a byte for each, which is 1 if that
// image has the line, so that one sum compares a shape with them all.
type stencil [spots]uint64

func (s *stencil) cut(grid *board.Grid, game []board.Step) {
	clear(s[:])
	for turn := range model.Symmetries {
		for _, at := range shapeOf(grid, game, turn) {
			s[at] |= 1 << (8 * turn)
		}
	}
}

// common is the most lines that a shape has in common with an image.
func (s *stencil) common(other shape) (most int) {
	for y := -leeway; y <= leeway; y++ {
		for x := -leeway; x <= leeway; x++ {
			shift, counts := spot(model.Point{X: x, Y: y}, 0), uint64(0)
			for _, at := range other {
				counts += s[(uint(at)+shift)%spots]
			}
			for ; counts != 0; counts >>= 8 {
				most = max(most, int(uint8(counts)))
			}
		}
	}
	return most
}
