package picture

import (
	"strconv"
	"strings"

	"kreski/model"
)

// lineChars has a light and a heavy character for each direction, which lines
// that touch take in turn.
var (
	lineChars = [model.Directions][2]string{{"─", "═"}, {"│", "║"}, {"╲", "⋱"}, {"╱", "⋰"}}
	lineTints = [model.Directions][2]tint{{"34", "94"}, {"32", "92"}, {"31", "91"}, {"35", "95"}}
)

// sketch gives a grid point two rows, and enough columns for the longest number.
func (b Board) sketch() *sketch {
	lo, hi := b.extent()
	half := 2
	if b.Game.Rules != model.Borrow && b.Moves > 999 {
		half = 4
	}
	place := func(p model.Point) (column, row int) { return half - 1 + 2*half*(p.X-lo.X), 2 * (p.Y - lo.Y) }

	s := &sketch{}
	for y := lo.Y; y <= hi.Y; y++ {
		for x := lo.X; x <= hi.X; x++ {
			column, row := place(model.Point{X: x, Y: y})
			s.write(column, row, "·", faint)
		}
	}
	for _, at := range b.shaded() {
		column, row := place(at)
		s.write(column, row, "□", faint)
	}
	shades := b.Shades()
	for i, move := range b.Game.Moves[:b.Moves] {
		d := move.Line.Dir
		for k := range b.Game.Variant.Length() - 1 {
			column, row := place(move.Line.From.Step(d, k))
			column, row = column+half*d.Unit().X, row+d.Unit().Y
			switch char, t := lineChars[d][shades[i]], lineTints[d][shades[i]]; {
			case d == model.Horizontal:
				s.write(column-half+1, row, strings.Repeat(char, 2*half-1), t)
			case s.at(column, row) != ' ':
				s.write(column, row, "╳", "")
			default:
				s.write(column, row, char, t)
			}
		}
	}
	for _, dot := range b.Dots() {
		column, row := place(dot.At)
		text, t := strconv.Itoa(dot.Move), strong
		switch {
		case dot.Move == 0:
			text = "●"
		case dot.Bonus:
			text, t = "◆", yellow
		}
		s.write(column-len([]rune(text))/2, row, text, t)
	}
	if b.keyed() {
		s.footnote("◆ dot from the rack")
	}
	return s
}
