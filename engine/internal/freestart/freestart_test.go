package freestart

import (
	"math/rand/v2"
	"testing"

	"kreski/engine"
	"kreski/engine/check"
	"kreski/model"
)

func firstMovesGame(t *testing.T, layout model.Layout) model.Game {
	t.Helper()
	p, err := engine.NewPosition(layout, nil)
	for err == nil && len(p.Moves()) > 0 {
		_, err = p.Play(p.Moves()[0].Line)
	}
	if err != nil {
		t.Fatal(err)
	}
	return p.Game()
}

func TestEverySetOnAWalkIsAGame(t *testing.T) {
	for _, variant := range model.Variants() {
		game := firstMovesGame(t, model.Cross(variant))
		w := walker{
			lineSet: newLineSet(game), climate: climate{temperature: 1, dotPrice: 3, spring: 0.3},
			budget: len(game.Start), random: rand.New(rand.NewPCG(1, 2)),
		}
		moved := 0
		for range 20_000 {
			if !w.move() {
				continue
			}
			if moved++; moved%25 != 0 {
				continue
			}
			now := w.game()
			if err := check.Game(now); err != nil || now.Score() != len(w.lines) || len(now.Start) != w.deficit() {
				t.Fatalf("%v: %d of %d lines from %d of %d dots: %v", variant, now.Score(), len(w.lines), len(now.Start), w.deficit(), err)
			}
		}
		if moved < 100 {
			t.Errorf("%v: the walk moved only %d times", variant, moved)
		}
	}
}

func TestAWalkLengthensAPoorGame(t *testing.T) {
	layout, _ := model.Builtin("square4", model.Touching5)
	game, random := firstMovesGame(t, layout), rand.New(rand.NewPCG(1, 2))
	for range 5 {
		next, ok := Walk(t.Context(), game, random)
		if ok && (check.Game(next) != nil || len(next.Start) > len(game.Start)) {
			t.Fatalf("got %+v", next)
		} else if ok && next.Score() > game.Score() {
			return
		}
	}
	t.Errorf("no walk passed %d lines", game.Score())
}
