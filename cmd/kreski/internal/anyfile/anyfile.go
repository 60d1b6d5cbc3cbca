// Package anyfile reads a file that may hold either a game or a layout.
package anyfile

import (
	"bytes"
	"errors"
	"fmt"
	"io"

	"kreski/cmd/kreski/internal/drawing"
	"kreski/engine"
	"kreski/model"
	"kreski/model/gamefile"
	"kreski/model/layoutfile"
)

// Read returns the game in r, or the game that OfLayout makes of the layout in
// r, with any warnings. Messages call it name. The game may be illegal.
func Read(r io.Reader, name string, opts layoutfile.Options) (model.Game, []string, error) {
	var seen bytes.Buffer
	file, err := gamefile.Read(io.TeeReader(r, &seen), name, gamefile.Options{Variant: opts.Variant})
	if file.VariantAssumed {
		settleVariant(&file, name)
	}
	if !errors.Is(err, gamefile.ErrNotAGame) {
		return underRules(file.Game, opts.Rules), file.Warnings, err
	}
	layouts, err := layoutfile.Read(&seen, name, opts)
	if err != nil {
		return model.Game{}, layouts.Warnings, err
	}
	if n := len(layouts.Layouts); n > 1 {
		layouts.Warnings = append(layouts.Warnings, fmt.Sprintf("%s holds %d layouts, and this is the first", name, n))
	}
	return OfLayout(layouts.Layouts[0]), layouts.Warnings, nil
}

// settleVariant decides on a Pentasol record that names no variant. Every 5D game is a 5T game too, but
// records are played to their end: one that is over in 5D is a 5D record.
func settleVariant(file *gamefile.File, name string) {
	disjoint := file.Game
	disjoint.Variant = model.Disjoint5
	asDisjoint, err := engine.Replay(disjoint, nil)
	if err != nil || disjoint.Score() == 0 {
		return
	}
	verdict := "is legal in 5D too, and is read as 5T"
	if len(asDisjoint.Moves()) == 0 {
		file.Game, verdict = disjoint, "is a finished 5D game, and is read as one"
	}
	file.Warnings = append(file.Warnings, fmt.Sprintf("%s names no variant: it %s", name, verdict))
}

// OfLayout returns the game without moves. Under borrowing rules it returns the
// drawing of all the lines that fit the layout's dots, which stay in Start.
func OfLayout(l model.Layout) model.Game {
	g := model.Game{Variant: l.Variant, Rules: l.Rules, Start: l.Dots, Notes: model.Notes{Title: l.Name}}
	if l.Rules == model.Borrow {
		g.Budget, g.Moves = len(l.Dots), drawing.On(l.Variant, l.Dots).Lines()
	}
	return g
}

// underRules returns the same lines under other rules, if any are given.
func underRules(g model.Game, rules *model.Rules) model.Game {
	if rules == nil || *rules == g.Rules {
		return g
	}
	if g.Rules = *rules; g.Rules == model.Borrow {
		g.Budget = len(g.Start)
		// A move no longer adds what it did, now that the start's dots count too.
		for i := range g.Moves {
			g.Moves[i].Dots = nil
		}
	}
	return g
}

// Proper returns g as the checker and the game files take it: under borrowing
// rules, without the loose dots that pictures and the page keep in Start.
func Proper(g model.Game) model.Game {
	if g.Rules == model.Borrow {
		g.Start = nil
	}
	return g
}
