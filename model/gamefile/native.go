package gamefile

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"

	"kreski/model"
	"kreski/model/internal/text"
)

// Our own format is not JSON and has no "(x,y)", so that a reader of MSR or
// Pentasol finds no move in it, however lenient it is.
const (
	nativeMagic   = "kreski game"
	nativeVersion = "1"
)

var nativeKeys = []string{"variant", "rules", "budget", "score", "start", "line", "title", "author", "source", "description", "solver", tagKey}

type nativeReader struct {
	game   model.Game
	start  text.Dots
	score  string
	lineOf map[string]int // where each key last stood
}

func readNative(src *text.Source, offset int) (model.Game, error) {
	r := nativeReader{start: text.Dots{Limit: model.MaxDots}, lineOf: map[string]int{}}
	first := lineAt(src.Text, offset)
	for number, line := range text.Lines(src.Text) {
		var err error
		switch line = strings.TrimSpace(line); {
		case number == first:
			if version := withoutComment(strings.TrimPrefix(text.Plain(line), nativeMagic)); version != nativeVersion {
				err = fmt.Errorf("the game file has version %s, and this kreski reads version %s", text.Quote(version), nativeVersion)
			}
		case number > first && line != "" && line[0] != '#':
			err = r.read(number, line)
		}
		if err != nil {
			return model.Game{}, src.Errorf(number, "%w", err)
		}
	}
	r.game.Start = r.start.Points
	switch borrow := r.game.Rules == model.Borrow; {
	case r.lineOf["variant"] == 0 || r.lineOf["rules"] == 0:
		return model.Game{}, src.Errorf(0, "the game must give its variant and its rules")
	case borrow && r.lineOf["start"] > 0:
		return model.Game{}, src.Errorf(r.lineOf["start"], "borrowing rules have a budget and no start")
	case borrow && r.lineOf["budget"] == 0:
		return model.Game{}, src.Errorf(r.lineOf["rules"], "borrowing rules need a budget")
	case !borrow && r.lineOf["budget"] > 0:
		return model.Game{}, src.Errorf(r.lineOf["budget"], "only borrowing rules have a budget")
	case !borrow && r.lineOf["start"] == 0:
		return model.Game{}, src.Errorf(r.lineOf["rules"], "%v rules need a start", r.game.Rules)
	}
	if r.lineOf["score"] > 0 {
		warnOfScore(src, r.lineOf["score"], r.score, r.game)
	}
	return r.game, nil
}

func (r *nativeReader) read(number int, line string) (err error) {
	key, value, found := cutKey(line)
	switch earlier := r.lineOf[key]; {
	case !found:
		return fmt.Errorf("expected \"key: value\", not %s", text.Quote(line))
	case earlier > 0 && key != "line" && key != "start" && key != tagKey:
		return fmt.Errorf("%s is given twice, first on line %d", key, earlier)
	}
	r.lineOf[key] = number
	if setNote(&r.game.Notes, key, value) {
		return nil
	}
	switch value = withoutComment(text.Plain(value)); key {
	case "variant":
		r.game.Variant, err = model.ParseVariant(value)
	case "rules":
		r.game.Rules, err = model.ParseRules(value)
	case "score":
		r.score = value
	case "budget":
		if r.game.Budget, err = text.Integer(value); err == nil {
			err = model.BudgetClaim(r.game.Variant, r.game.Budget).Validate()
		}
	case "start":
		err = r.readStart(number, value)
	case "line":
		err = r.readMove(number, value)
	default:
		err = text.UnknownKey(key, nativeKeys)
	}
	return err
}

func (r *nativeReader) readStart(number int, value string) error {
	for word := range strings.FieldsSeq(value) {
		p, err := text.Pair(word)
		if err == nil {
			err = r.start.Add(p, number)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// readMove reads a line's two ends, and then perhaps "new" and the dots that it adds.
func (r *nativeReader) readMove(number int, value string) error {
	const longest = 256 // two ends and five dots, with room to spare
	if r.lineOf["variant"] == 0 {
		return errors.New("the variant must come before the first line")
	}
	words := strings.Fields(value[:min(len(value), longest)])
	stated := len(words) > 2
	if len(value) > longest || len(words) < 2 || stated && !strings.EqualFold(words[2], "new") {
		return fmt.Errorf("expected a line's two ends and its new dots, as in \"0,3 4,3 new 4,3\", not %s", text.Quote(value))
	}
	if stated {
		words = slices.Delete(words, 2, 3)
	}
	points := make([]model.Point, len(words))
	for i, word := range words {
		var err error
		if points[i], err = text.Pair(word); err != nil {
			return err
		}
	}
	line, ok := lineBetween(points[0], points[1], r.game.Variant)
	if !ok {
		return fmt.Errorf("%v and %v are not the ends of a line of %d points", points[0], points[1], r.game.Variant.Length())
	}
	move := model.Move{Line: line, FileLine: number}
	if stated {
		move.Dots = points[2:]
	}
	return addMove(&r.game, move)
}

func lineBetween(a, b model.Point, v model.Variant) (model.Line, bool) {
	for d := range model.Directions {
		if line := (model.Line{From: a, Dir: d}); line.End(v) == b {
			return line, true
		}
		if line := (model.Line{From: b, Dir: d}); line.End(v) == a {
			return line, true
		}
	}
	return model.Line{}, false
}

func writeNative(out *bytes.Buffer, g model.Game) {
	const dotsInARow = 12
	fmt.Fprintf(out, "%s %s\nvariant: %v\nrules: %v\nscore: %d\n", nativeMagic, nativeVersion, g.Variant, g.Rules, g.Score())
	writeNotes(out, "", g.Notes)
	switch {
	case g.Rules == model.Borrow:
		fmt.Fprintf(out, "budget: %d\n", g.Budget)
	case len(g.Start) == 0:
		out.WriteString("start:\n")
	default:
		for dots := range slices.Chunk(model.Sorted(g.Start), dotsInARow) {
			fmt.Fprintf(out, "start:%s\n", pointWords(dots...))
		}
	}
	for _, m := range g.Moves {
		out.WriteString("line:" + pointWords(m.Line.From, m.Line.End(g.Variant)))
		if m.Dots != nil {
			out.WriteString(" new" + pointWords(m.Dots...))
		}
		out.WriteByte('\n')
	}
}

func pointWords(points ...model.Point) string {
	var words []byte
	for _, p := range points {
		words = fmt.Appendf(words, " %d,%d", p.X, p.Y)
	}
	return string(words)
}
