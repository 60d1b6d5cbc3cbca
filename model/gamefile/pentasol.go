package gamefile

import (
	"bytes"
	"errors"
	"fmt"
	"strings"

	"kreski/model"
	"kreski/model/internal/text"
)

const (
	pentasolDirections = `-|\/` // in the order of model.Direction
	middle             = 2      // the index of a line's middle
	usualCorner        = 28     // where the published records put the inner corner
)

// innerCorner is the point of the cross that a file's first line places.
var innerCorner = model.Point{X: 3, Y: 3}

// readPentasol also reports whether a comment names the variant.
func readPentasol(src *text.Source, offset int) (game model.Game, named bool, err error) {
	game = model.Game{Start: model.Cross(model.Touching5).Dots}
	// Unless a first line says otherwise, this is the dialect: the cross lies at
	// 1..10, k has the opposite sign, and a k of 0 may be left out.
	origin, sign := model.Point{X: 1, Y: 1}, -1
	first := lineAt(src.Text, offset)
	for number, raw := range text.Lines(src.Text) {
		if comment, ok := strings.CutPrefix(strings.TrimSpace(raw), "#"); ok {
			named = readPentasolComment(&game, comment) || named
			continue
		}
		line := withoutComment(text.Plain(raw))
		if number < first || line == "" {
			continue
		}
		place, rest, closed := strings.Cut(line, ")")
		if !closed || line[0] != '(' {
			return game, named, src.Errorf(number, "expected a move such as \"(27,25) - +2\", not %s", text.Quote(line))
		}
		dot, err := text.Pair(place[1:])
		switch {
		case err != nil:
		case number == first && rest == "":
			origin, sign = dot.Sub(innerCorner), 1
		default:
			if number == first && strings.ContainsAny(rest, " \t") {
				src.Warnf(number, "no first line places the cross, so this is read as the dialect with the cross at 1..10")
			}
			var move crossMove
			if move, err = pentasolMove(dot.Sub(origin), strings.TrimSpace(rest), sign); err == nil {
				err = addMove(&game, move.move(number))
			}
		}
		if err != nil {
			return game, named, src.Errorf(number, "%w", err)
		}
	}
	return game, named, nil
}

// pentasolMove reads the "D k" that follows a move's dot.
func pentasolMove(dot model.Point, rest string, sign int) (crossMove, error) {
	if rest == "" || strings.IndexAny(rest, "(,;") == 0 {
		return crossMove{}, fmt.Errorf("%w: a point has no direction after it", ErrNotAGame)
	}
	dir := strings.IndexByte(pentasolDirections, rest[0])
	if dir < 0 {
		return crossMove{}, fmt.Errorf(`expected a direction, one of - | \ /, at %s`, text.Quote(rest))
	}
	if len(rest) == 1 && sign < 0 {
		rest += "0"
	}
	k, err := text.Integer(rest[1:])
	if err != nil || k < -middle || k > middle {
		return crossMove{}, errors.New("a move ends with a number from -2 to 2, not " + text.Quote(strings.TrimSpace(rest[1:])))
	}
	return crossMove{dot, model.Direction(dir), middle - sign*k}, nil
}

// readPentasolComment takes what writePentasol keeps in comments, and ignores the rest.
func readPentasolComment(game *model.Game, comment string) (namesVariant bool) {
	key, value, found := cutKey(comment)
	if !found || setNote(&game.Notes, key, value) || key != "variant" {
		return false
	}
	v, err := model.ParseVariant(value)
	if namesVariant = err == nil && v.Length() == 5; namesVariant {
		game.Variant = v
	}
	return namesVariant
}

func writePentasol(out *bytes.Buffer, g model.Game) error {
	moves, err := crossMoves(g)
	if err != nil {
		return err
	}
	// Other programs keep a board in an array, so no coordinate is negative.
	origin := model.Point{X: usualCorner, Y: usualCorner}.Sub(innerCorner)
	for _, m := range moves {
		origin = model.Point{X: max(origin.X, -m.dot.X), Y: max(origin.Y, -m.dot.Y)}
	}
	fmt.Fprintf(out, "# variant: %v\n", g.Variant)
	writeNotes(out, "# ", g.Notes)
	fmt.Fprintln(out, origin.Add(innerCorner))
	for _, m := range moves {
		k := [...]string{"+2", "+1", "0", "-1", "-2"}[m.index]
		fmt.Fprintf(out, "%v %c %s\n", origin.Add(m.dot), pentasolDirections[m.dir], k)
	}
	return nil
}
