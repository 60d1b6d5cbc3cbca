package picture

import (
	"image/color"
	"strconv"

	"kreski/model"
)

// Sizes on a board, in points.
const (
	pitch        = 24.0
	border       = 0.6 * pitch
	lineWidth    = 1.0
	numberRadius = 6.6
	startRadius  = 4.2
	plainRadius  = 2.7
	rimWidth     = 0.6
	// A line stops endGap short of an end dot's rim, at a bar that reaches endBar to each side.
	endGap, endBar = 1.9, 1.8
	keyHeight      = 22.0
	keyWidth       = 290.0
)

// boardPainter holds what the parts of one board's picture share.
type boardPainter struct {
	*scene
	Board
	lo     model.Point
	left   float64
	radius map[model.Point]float64
}

func (b Board) gridSize() xy {
	lo, hi := b.extent()
	return xy{float64(hi.X-lo.X)*pitch + 2*border, float64(hi.Y-lo.Y)*pitch + 2*border}
}

// keyed reports whether the picture has marks that need explaining.
func (b Board) keyed() bool { return b.Game.Rules == model.Bonus && len(b.Game.Moves) > 0 }

func (b Board) width() float64 {
	if b.keyed() {
		return max(b.gridSize().x, keyWidth)
	}
	return b.gridSize().x
}

func (b Board) paint(s *scene) float64 {
	size, dots := b.gridSize(), b.Dots()
	p := boardPainter{scene: s, Board: b, left: (b.width() - size.x) / 2, radius: map[model.Point]float64{}}
	p.lo, _ = b.extent()
	numbered := map[int]bool{}
	for _, dot := range dots {
		p.radius[dot.At] = p.radiusOf(dot)
		numbered[dot.Move] = true
	}
	p.grid(size)
	for _, at := range b.shaded() {
		s.square(p.place(at), pitch/2-1, s.inks.grid)
	}
	moves, shades := b.Game.Moves[:b.Moves], b.Shades()
	if b.markLatest && b.Moves > 0 {
		latest := moves[b.Moves-1].Line
		s.stroke(p.place(latest.From), p.place(latest.End(b.Game.Variant)), 7, s.inks.latest)
	}
	for i, move := range moves {
		p.line(move.Line, s.inks.lines[move.Line.Dir][shades[i]])
	}
	for _, dot := range dots {
		p.dot(p.place(dot.At), dot)
	}
	if !b.keyed() {
		return size.y
	}
	tagged := map[xy]bool{}
	for i, move := range moves {
		if !numbered[i+1] {
			at := p.tagPlace(move.Line, tagged)
			tagged[at] = true
			p.tag(at, strconv.Itoa(i+1))
		}
	}
	p.key(size.y + keyHeight - numberRadius)
	return size.y + keyHeight
}

func (p boardPainter) place(at model.Point) xy {
	at = at.Sub(p.lo)
	return xy{p.left + border + float64(at.X)*pitch, border + float64(at.Y)*pitch}
}

func (p boardPainter) radiusOf(dot Dot) float64 {
	switch {
	case dot.Move > 0:
		return numberRadius
	case p.Game.Rules == model.Borrow:
		return plainRadius
	}
	return startRadius
}

func (p boardPainter) grid(size xy) {
	for x := border; x < size.x; x += pitch {
		p.stroke(xy{p.left + x, 0}, xy{p.left + x, size.y}, 0.5, p.inks.grid)
	}
	for y := border; y < size.y; y += pitch {
		p.stroke(xy{p.left, y}, xy{p.left + size.x, y}, 0.5, p.inks.grid)
	}
}

// line runs through its inner dots and stops at a bar before each end dot, so
// that two lines that touch never look like one.
func (p boardPainter) line(line model.Line, ink color.RGBA) {
	first, last := line.From, line.End(p.Game.Variant)
	along := p.place(last).minus(p.place(first)).unit()
	from := p.place(first).plus(along.times(max(p.radius[first], startRadius) + endGap))
	to := p.place(last).minus(along.times(max(p.radius[last], startRadius) + endGap))
	p.stroke(from, to, lineWidth, ink)
	bar := along.turned().times(endBar)
	for _, end := range []xy{from, to} {
		p.stroke(end.minus(bar), end.plus(bar), lineWidth, ink)
	}
}

func (p boardPainter) dot(at xy, dot Dot) {
	switch {
	case dot.Move == 0:
		p.disc(at, p.radiusOf(dot), p.inks.text)
		return
	case dot.Bonus:
		p.rackDot(at)
	default:
		p.disc(at, numberRadius, p.inks.text)
		p.disc(at, numberRadius-rimWidth, paper)
	}
	p.number(at, strconv.Itoa(dot.Move))
}

func (p boardPainter) rackDot(at xy) {
	const reach = 0.9 * numberRadius
	p.square(at, reach, p.inks.text)
	p.square(at, reach-rimWidth, p.inks.bonus)
}

func (p boardPainter) number(at xy, text string) {
	p.label(label{at: at, text: text, size: min(7.8, 18.6/float64(len(text))), align: alignCentre, ink: p.inks.text})
}

// tagPlace is between two dots near the line's middle, unless a crossing line's tag is there.
func (p boardPainter) tagPlace(line model.Line, taken map[xy]bool) (at xy) {
	for _, k := range []int{1, 2, 0} {
		at = p.place(line.From.Step(line.Dir, k)).plus(p.place(line.From.Step(line.Dir, k+1))).times(0.5)
		if !taken[at] {
			break
		}
	}
	return at
}

// tag numbers a move that added no dot.
func (p boardPainter) tag(at xy, text string) {
	const size = 5.2
	reach := xy{textWidth(text, size, true)/2 + 0.7, 3}
	p.box(at.minus(reach), at.plus(reach), p.inks.text)
	p.label(label{at: at, text: text, size: size, bold: true, align: alignCentre, ink: paper})
}

// key shows each mark with a letter, since a number would pass for a move of the game.
func (p boardPainter) key(y float64) {
	x := (p.width()-keyWidth)/2 + numberRadius
	p.rackDot(xy{x, y})
	p.number(xy{x, y}, "n")
	p.note(xy{x + 10, y}, "move n took this dot from the rack", alignLeft)
	p.tag(xy{x + 160, y}, "n")
	p.note(xy{x + 167, y}, "move n needed no new dot", alignLeft)
}
