package play

import (
	"bytes"
	"cmp"
	"fmt"
	"net/http"

	"kreski/cmd/kreski/internal/anyfile"
	"kreski/cmd/kreski/internal/picture"
	"kreski/engine"
	"kreski/engine/check"
	"kreski/model"
	"kreski/model/gamefile"
	"kreski/model/layoutfile"
)

type openAnswer struct {
	Sheet    sheet    `json:"sheet"`
	Warnings []string `json:"warnings"`
}

// open reads the file that is the request's body. Its name only labels it.
func open(w http.ResponseWriter, r *http.Request) error {
	name := cmp.Or(r.URL.Query().Get("name"), "the file")
	game, warnings, err := anyfile.Read(r.Body, name, layoutfile.Options{})
	if err != nil {
		return err
	}
	if err := check.Game(anyfile.Proper(game)); err != nil {
		return fmt.Errorf("%s is not legal in %v: %w", name, game.Variant, err)
	}
	opened := sheetOf(game)
	if _, err := opened.game(); err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	return reply(w, openAnswer{opened, warnings})
}

// save returns the game as a file, or with the format "yaml" its start.
func save(w http.ResponseWriter, r *http.Request) error {
	req, game, err := read(r)
	if err != nil {
		return err
	}
	var file bytes.Buffer
	switch format := gamefile.FormatOf("." + req.Format); {
	case req.Format == "yaml":
		err = layoutfile.Write(&file, model.Layout{Name: game.Notes.Title, Variant: game.Variant, Rules: game.Rules, Dots: game.Start})
	case req.Format != string(format):
		err = fmt.Errorf("there is no format %.20q", req.Format)
	default:
		if game, err = completed(game); err == nil {
			err = gamefile.Write(&file, game, format)
		}
	}
	if err != nil {
		return err
	}
	return attach(w, file.Bytes())
}

// completed returns a game as a file should hold it: legal, with the dots of its moves stated.
func completed(g model.Game) (model.Game, error) {
	if g.Rules == model.Borrow {
		g = anyfile.Proper(g)
		return g, check.Game(g)
	}
	p, err := engine.Replay(g, nil)
	if err != nil {
		return g, err
	}
	g.Moves = p.Game().Moves
	return g, nil
}

func draw(w http.ResponseWriter, r *http.Request) error {
	req, game, err := read(r)
	if err != nil {
		return err
	}
	// The heading names the budget, and must not name one that the drawing is over.
	if game.Rules == model.Borrow {
		game.Budget = max(game.Budget, len(game.Start)-game.Score())
	}
	data, err := picture.Encode(r.Context(), picture.OfGame(game), picture.Format(req.Format), picture.Options{Mono: req.Mono})
	if err != nil {
		return err
	}
	return attach(w, data)
}

func attach(w http.ResponseWriter, data []byte) error {
	w.Header().Set("Content-Type", "application/octet-stream")
	_, err := w.Write(data)
	return err
}
