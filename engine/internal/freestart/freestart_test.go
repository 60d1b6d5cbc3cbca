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
