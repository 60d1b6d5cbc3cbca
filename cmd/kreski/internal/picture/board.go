package picture

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"kreski/model"
)

// maxSpan bounds the width and the height of what is drawn, in grid points.
const maxSpan = 1000

// Board is a position on the grid: a layout, a game or a drawing. Under borrowing
// rules, Game.Start may hold dots that no line covers.
type Board struct {
	Game model.Game
	// Moves is how many of the game's moves are shown. The grid has room for all.
	Moves int
	// Region, if not nil, is shaded.
	Region *model.Region
	// Caption, if not empty, replaces the one that counts dots and lines.
	Caption string
	// markLatest picks out the last move shown, in an animation.
	markLatest bool
}

// OfGame returns the game's final position.
func OfGame(g model.Game) Board { return Board{Game: g, Moves: len(g.Moves)} }

// Dot is a dot of a board.
type Dot struct {
	At model.Point `json:"at"`
	// Move is the number of the move that added it: 0 for a start or a drawing.
	Move int `json:"move,omitempty"`
	// Bonus marks a dot that came from the rack: any but the first that its move adds.
	Bonus bool `json:"bonus,omitempty"`
}

// Dots lists the dots on show, in the order that they were placed.
func (b Board) Dots() []Dot {
	var dots []Dot
	placed := map[model.Point]bool{}
	for _, p := range b.Game.Start {
		placed[p] = true
		dots = append(dots, Dot{At: p})
	}
	for i, move := range b.Game.Moves[:b.Moves] {
		before := len(dots)
		for _, p := range slices.Concat(move.Dots, move.Line.Points(b.Game.Variant)) {
			if placed[p] {
				continue
			}
			placed[p] = true
			if b.Game.Rules == model.Borrow {
				dots = append(dots, Dot{At: p})
			} else {
				dots = append(dots, Dot{At: p, Move: i + 1, Bonus: len(dots) > before})
			}
		}
	}
	return dots
}

// Shades gives 0 or 1 for each of the game's lines, so that lines that touch end to end differ.
func (b Board) Shades() []int {
	lines := make([]model.Line, len(b.Game.Moves))
	for i, move := range b.Game.Moves {
		lines[i] = move.Line
	}
	// In this order a line comes after the one that ends where it starts.
	ordered := slices.SortedFunc(slices.Values(lines), func(p, q model.Line) int {
		return cmp.Or(cmp.Compare(p.From.X, q.From.X), cmp.Compare(p.From.Y, q.From.Y))
	})
	shadeOf := map[model.Line]int{}
	for _, line := range ordered {
		shadeOf[model.Line{From: line.End(b.Game.Variant), Dir: line.Dir}] = 1 - shadeOf[line]
	}
	shades := make([]int, len(lines))
	for i, line := range lines {
		shades[i] = shadeOf[line]
	}
	return shades
}

// extent returns the corners of the whole game.
func (b Board) extent() (lo, hi model.Point) {
	points := slices.Clone(b.Game.Start)
	for _, move := range b.Game.Moves {
		points = append(append(points, move.Line.From, move.Line.End(b.Game.Variant)), move.Dots...)
	}
	return model.Bounds(append(points, b.shaded()...))
}

func (b Board) shaded() []model.Point {
	if b.Region == nil {
		return nil
	}
	return b.Region.Points()
}

func (b Board) validate() error {
	if b.Moves < 0 || b.Moves > len(b.Game.Moves) {
		return fmt.Errorf("there is no move %d: the game has %s", b.Moves, count(len(b.Game.Moves), "move"))
	}
	return checkSpan(b.extent())
}

func checkSpan(lo, hi model.Point) error {
	if span := hi.Sub(lo); max(span.X, span.Y) >= maxSpan {
		return fmt.Errorf("the dots span %d x %d points, and a picture holds %d a side", span.X+1, span.Y+1, maxSpan)
	}
	return nil
}

func (b Board) heading() (title, caption string) {
	g := b.Game
	names := slices.DeleteFunc([]string{plain(g.Notes.Title), plain(g.Notes.Author)}, func(s string) bool { return s == "" })
	dots := len(b.Dots())
	lines := count(len(g.Moves), "line")
	if b.Moves < len(g.Moves) {
		lines = fmt.Sprintf("%d of %s", b.Moves, lines)
	}
	switch g.Rules {
	case model.Borrow:
		caption = fmt.Sprintf("%v, borrowing with budget %d: %s on %s", g.Variant, g.Budget, lines, count(dots, "dot"))
	case model.Bonus:
		caption = fmt.Sprintf("%v, bonus: %s from %s, rack %d", g.Variant, lines, count(len(g.Start), "dot"), len(g.Start)+b.Moves-dots)
	default:
		caption = fmt.Sprintf("%v: %s from %s", g.Variant, lines, count(len(g.Start), "dot"))
	}
	if len(g.Moves) == 0 {
		caption = fmt.Sprintf("%v, %v rules: %s", g.Variant, g.Rules, count(dots, "dot"))
	}
	return strings.Join(names, ", "), cmp.Or(b.Caption, caption)
}

func count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// longestFilm is the most moves that get a frame each. A longer game has fewer
// frames, the more so as each costs more to draw.
const longestFilm = 400

// stages lists the positions of an animation that ends with b.
func (b Board) stages() []Figure {
	var stages []Figure
	step := int(math.Ceil(math.Pow(float64(b.Moves)/longestFilm, 2)))
	for shown := 0; shown < b.Moves; shown += step {
		stage := b
		stage.Moves, stage.markLatest = shown, true
		stages = append(stages, stage)
	}
	return append(stages, b)
}
